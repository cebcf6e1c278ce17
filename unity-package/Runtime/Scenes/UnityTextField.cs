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

        public string Text => IsPassword && !string.IsNullOrEmpty(Value) ? Excerpt.Redacted : Value ?? "";

        protected abstract string Value { get; set; }

        public void Clear() => Value = "";

        public abstract void Append(string text);

        public abstract void Submit();

        public void Press(KeyPress key)
        {
            var (code, modifiers) = (KeyEvents.CodeOf(key), KeyEvents.ModifiersOf(key));

            // The fields look for Command on macOS and Control elsewhere, and the caller need not know which this is.
            const EventModifiers Shortcut = EventModifiers.Control | EventModifiers.Command;
            if ((modifiers & Shortcut) != 0) modifiers |= Shortcut;

            if (code != KeyCode.None) Process(new Event { type = EventType.KeyDown, keyCode = code, modifiers = modifiers });
            if (key.Character != '\0') Process(KeyEvents.Typing(key.Character));
            if (code == KeyCode.Escape) Deactivate();
        }

        protected abstract void Process(Event keyDown);

        protected abstract void Deactivate();
    }
}
