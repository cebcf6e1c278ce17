using System;
using UnityEngine;

namespace UiHub.Scenes
{
    /// <summary>What the input fields of uGUI and TextMeshPro have in common.</summary>
    internal abstract class UnityTextField : ITextField
    {
        public abstract Component Component { get; }

        public abstract bool IsPassword { get; }

        public abstract bool ReadOnly { get; }

        public abstract bool Editing { get; }

        public abstract bool MultiLine { get; }

        public bool Alive => Component != null;

        public string Text => IsPassword && !string.IsNullOrEmpty(Value) ? ComponentTasks.Redacted : Value ?? "";

        protected abstract string Value { get; set; }

        public void Clear() => Value = "";

        public abstract void Append(string text);

        public abstract void Submit();

        public void Press(KeyPress key)
        {
            // Unity sends a key and the character that it types as two events.
            var code = CodeOf(key.Name);
            if (code != KeyCode.None) Process(new Event { type = EventType.KeyDown, keyCode = code, modifiers = ModifiersOf(key) });
            if (key.Character != '\0') Process(Typing(key.Character));
            if (code == KeyCode.Escape) Deactivate();
        }

        protected static Event Typing(char character) => new Event { type = EventType.KeyDown, character = character };

        protected abstract void Process(Event keyDown);

        protected abstract void Deactivate();

        static KeyCode CodeOf(string name)
        {
            var spelt = name == "Enter" ? "Return" : name.StartsWith("Arrow", StringComparison.Ordinal) ? name.Substring("Arrow".Length) + "Arrow" : name;
            return char.IsLetter(spelt[0]) && Enum.TryParse<KeyCode>(spelt, ignoreCase: true, out var code) ? code : KeyCode.None;
        }

        // The fields look for Command on macOS and Control elsewhere, and the caller need not know which this is.
        static EventModifiers ModifiersOf(KeyPress key) =>
            (key.Has(KeyModifier.Shift) ? EventModifiers.Shift : 0)
            | (key.Has(KeyModifier.Alt) ? EventModifiers.Alt : 0)
            | (key.Has(KeyModifier.Control) || key.Has(KeyModifier.Meta) ? EventModifiers.Control | EventModifiers.Command : 0);
    }
}
