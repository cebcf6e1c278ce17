using System;
using UnityEngine;

namespace UiHub
{
    /// <summary>The parts of a key's events. Unity sends a key, and the character that it types, as two.</summary>
    internal static class KeyEvents
    {
        /// <summary>None for a character outside ASCII. The codes of those inside are their lower-case characters.</summary>
        public static KeyCode CodeOf(KeyPress key) =>
            key.Name.Length == 1 ? (key.Name[0] < 127 ? (KeyCode)char.ToLowerInvariant(key.Name[0]) : KeyCode.None)
            : key.Name == "Enter" ? KeyCode.Return
            : Enum.Parse<KeyCode>(key.UnityName);

        public static EventModifiers ModifiersOf(KeyPress key) =>
            (key.Has(KeyModifier.Shift) ? EventModifiers.Shift : 0)
            | (key.Has(KeyModifier.Control) ? EventModifiers.Control : 0)
            | (key.Has(KeyModifier.Alt) ? EventModifiers.Alt : 0)
            | (key.Has(KeyModifier.Meta) ? EventModifiers.Command : 0);

        public static Event Typing(char character, EventModifiers modifiers = EventModifiers.None) =>
            new Event { type = EventType.KeyDown, character = character, modifiers = modifiers };
    }
}
