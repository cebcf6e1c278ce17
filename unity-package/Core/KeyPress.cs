using System;
using System.Collections.Generic;
using System.Linq;

namespace UiHub
{
    internal enum KeyModifier
    {
        Shift,
        Control,
        Alt,
        Meta,
    }

    /// <summary>A key, named as in the DOM, with the modifiers that are held.</summary>
    internal sealed class KeyPress
    {
        static readonly string[] Named =
        {
            "Enter", "Escape", "Tab", "Space", "Backspace", "Delete", "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight",
            "Home", "End", "PageUp", "PageDown", "Insert",
        };

        readonly HashSet<KeyModifier> modifiers;

        public KeyPress(string key, IEnumerable<KeyModifier> modifiers = null)
        {
            this.modifiers = new HashSet<KeyModifier>(modifiers ?? Enumerable.Empty<KeyModifier>());
            var known = Named.Concat(Enumerable.Range(1, 12).Select(number => "F" + number));
            Name = key == " " ? "Space"
                : key.Length == 1 && !char.IsControl(key[0]) ? key
                : known.FirstOrDefault(name => name.Equals(key, StringComparison.OrdinalIgnoreCase))
                ?? throw new CallException(
                    ErrorCode.InvalidArgument,
                    $"{Excerpt.Quote(key)} is not a key. Use one character, F1 to F12, or one of {string.Join(", ", Named)}.");
        }

        public string Name { get; }

        /// <summary>Both of Unity's input systems say <c>LeftArrow</c> where the DOM says <c>ArrowLeft</c>.</summary>
        public string UnityName => Name.StartsWith("Arrow", StringComparison.Ordinal) ? Name.Substring("Arrow".Length) + "Arrow" : Name;

        /// <summary>What it types, or zero.</summary>
        public char Character => Has(KeyModifier.Control) || Has(KeyModifier.Meta) ? '\0'
            : Name == "Space" ? ' '
            : Name == "Enter" ? '\n'
            : Name == "Tab" ? '\t'
            : Name.Length == 1 ? Name[0] : '\0';

        public bool Has(KeyModifier modifier) => modifiers.Contains(modifier);
    }
}
