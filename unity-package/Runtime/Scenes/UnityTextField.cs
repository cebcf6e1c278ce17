using System;
using UnityEngine;

namespace UiHub.Scenes
{
    /// <summary>What the input fields of uGUI and TextMeshPro have in common.</summary>
    internal abstract class UnityTextField : ITextField
    {
        public abstract Component Component { get; }

        /// <summary>It is a password, or was one before a "show" button made it plain. Then its label shows the password too.</summary>
        public bool IsSecret
        {
            get
            {
                var isSecret = Secrets.Shared.IsSecret(Component, IsPassword, Reader);
                if (isSecret && Label != null) Secrets.Shared.Cover(Label.gameObject);
                return isSecret;
            }
        }

        public abstract bool ReadOnly { get; }

        public abstract bool Editing { get; }

        public abstract bool MultiLine { get; }

        public bool Alive => Component != null;

        public string Text => IsSecret && !string.IsNullOrEmpty(Value) ? Excerpt.Redacted : Value ?? "";

        public int Length => Value?.Length ?? 0;

        protected abstract bool IsPassword { get; }

        protected abstract Component Label { get; }

        /// <summary>Reads such a component's text, or null once it is destroyed, without keeping it alive.</summary>
        protected abstract Func<Component, string> Reader { get; }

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
