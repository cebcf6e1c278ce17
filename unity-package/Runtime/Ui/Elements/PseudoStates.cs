using System;
using UnityEngine.UIElements;

namespace UiHub.Ui
{
    /// <summary>The flags that USS pseudo-classes test.</summary>
    internal static class PseudoStates
    {
        static ReflectedMember Flags => UnityInternals.PseudoStates;

        public static bool Has(VisualElement element, Pseudo state) => state switch
        {
            Pseudo.Enabled => element.enabledInHierarchy,
            Pseudo.Disabled => !element.enabledInHierarchy,
            _ => Flags.Exists && (Convert.ToInt32(Flags.Get(element)) & Bit(state)) != 0,
        };

        /// <summary>Sets one flag until the undo. No event is sent, and no real focus moves.</summary>
        public static void Raise(VisualElement element, Pseudo state, UndoStack undo) => undo.Change(Has(element, state), true, raised =>
        {
            var flags = Convert.ToInt32(Flags.Get(element));
            Flags.Set(element, Enum.ToObject(Flags.ValueType, raised ? flags | Bit(state) : flags & ~Bit(state)));
        });

        static int Bit(Pseudo state) => state switch
        {
            Pseudo.Active => 1,
            Pseudo.Hover => 2,
            Pseudo.Checked => 8,
            Pseudo.Focus => 64,
            _ => 0,
        };
    }
}
