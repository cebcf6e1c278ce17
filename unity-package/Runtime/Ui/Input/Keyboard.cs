using UnityEngine;
using UnityEngine.UIElements;

namespace UiHub.Ui
{
    /// <summary>Presses keys as Unity reports real ones: the key, then its character, then the release.</summary>
    internal static class Keyboard
    {
        /// <summary>Under an on-screen keyboard, a text field listens to no key.</summary>
        public static bool IsOnScreen => TouchScreenKeyboard.isSupported && !(Application.platform == RuntimePlatform.Android && TouchScreenKeyboard.isInPlaceEditingAllowed);

        /// <summary>Gives a field its whole text, as an on-screen keyboard does.</summary>
        public static void Enter(TextElement input, string text)
        {
            var field = input.GetFirstAncestorOfType<TextField>()
                ?? throw new CallException(ErrorCode.NotInteractable, "Under an on-screen keyboard only a TextField can be typed into. Use a setValue step.");
            field.value = field.maxLength >= 0 && text.Length > field.maxLength ? text.Substring(0, field.maxLength) : text;
        }

        public static void Press(Surface surface, KeyPress key)
        {
            var (code, modifiers) = (KeyEvents.CodeOf(key), KeyEvents.ModifiersOf(key));

            // Text fields look their editing keys up with this flag set.
            if (key.Name.Length > 1 && code is not (KeyCode.Return or KeyCode.Tab or KeyCode.Space or KeyCode.Escape))
                modifiers |= EventModifiers.FunctionKey;
            if (code != KeyCode.None)
                surface.Send(new Event { type = EventType.KeyDown, keyCode = code, modifiers = modifiers });
            if (key.Character != '\0')
                surface.Send(KeyEvents.Typing(key.Character, modifiers));
            if (code != KeyCode.None)
                surface.Send(new Event { type = EventType.KeyUp, keyCode = code, modifiers = modifiers });
        }

        /// <summary>Characters only, so that a space types and does not also submit.</summary>
        public static void Type(Surface surface, string text)
        {
            foreach (var character in text)
                surface.Send(KeyEvents.Typing(character));
        }
    }
}
