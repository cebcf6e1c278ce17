using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace UiHub.Ui
{
    /// <summary>Presses keys as Unity reports real ones: the key, then its character, then the release.</summary>
    internal static class Keyboard
    {
        static readonly Dictionary<string, (KeyCode Code, char Character)> Named = new Dictionary<string, (KeyCode, char)>(StringComparer.OrdinalIgnoreCase)
        {
            ["Enter"] = (KeyCode.Return, '\n'),
            ["Tab"] = (KeyCode.Tab, '\t'),
            ["Space"] = (KeyCode.Space, ' '),
            ["Escape"] = (KeyCode.Escape, '\0'),
            ["Backspace"] = (KeyCode.Backspace, '\0'),
            ["Delete"] = (KeyCode.Delete, '\0'),
            ["Insert"] = (KeyCode.Insert, '\0'),
            ["Home"] = (KeyCode.Home, '\0'),
            ["End"] = (KeyCode.End, '\0'),
            ["PageUp"] = (KeyCode.PageUp, '\0'),
            ["PageDown"] = (KeyCode.PageDown, '\0'),
            ["ArrowLeft"] = (KeyCode.LeftArrow, '\0'),
            ["ArrowRight"] = (KeyCode.RightArrow, '\0'),
            ["ArrowUp"] = (KeyCode.UpArrow, '\0'),
            ["ArrowDown"] = (KeyCode.DownArrow, '\0'),
        };

        /// <summary>The key is named as in the DOM.</summary>
        public static void Press(Surface surface, string key, IEnumerable<Modifier> held)
        {
            var (code, character) = Find(key);
            var modifiers = held.Aggregate(EventModifiers.None, (all, modifier) => all | Flag(modifier));

            // Text fields look their editing keys up with this flag set.
            if (character == '\0' && code != KeyCode.Escape)
                modifiers |= EventModifiers.FunctionKey;
            if (code != KeyCode.None)
                surface.Send(new Event { type = EventType.KeyDown, keyCode = code, modifiers = modifiers });
            if (character != '\0' && (modifiers & (EventModifiers.Control | EventModifiers.Command)) == 0)
                surface.Send(new Event { type = EventType.KeyDown, character = character, modifiers = modifiers });
            if (code != KeyCode.None)
                surface.Send(new Event { type = EventType.KeyUp, keyCode = code, modifiers = modifiers });
        }

        /// <summary>Characters only, so that a space types and does not also submit.</summary>
        public static void Type(Surface surface, string text)
        {
            foreach (var character in text)
                surface.Send(new Event { type = EventType.KeyDown, character = character });
        }

        static (KeyCode Code, char Character) Find(string key)
        {
            if (Named.TryGetValue(key, out var named))
                return named;

            // The key codes of printable ASCII are its lower-case characters.
            if (key.Length == 1)
                return (key[0] < 127 ? (KeyCode)char.ToLowerInvariant(key[0]) : KeyCode.None, key[0]);
            if (Enum.TryParse<KeyCode>(key, out var code) && code >= KeyCode.F1 && code <= KeyCode.F15)
                return (code, '\0');
            throw new CallException(ErrorCode.InvalidArgument, $"'{key}' is not a key. Use one character, F1 to F15, or {string.Join(", ", Named.Keys)}.");
        }

        static EventModifiers Flag(Modifier modifier) => modifier switch
        {
            Modifier.Shift => EventModifiers.Shift,
            Modifier.Control => EventModifiers.Control,
            Modifier.Alt => EventModifiers.Alt,
            _ => EventModifiers.Command,
        };
    }
}
