using UnityEditor;
using UnityEditorInternal;
using UnityEngine;

namespace UiHub
{
    /// <summary>Editor windows as the tabs of a dock. Despite its name, <c>hasFocus</c> says that a tab is the one in front.</summary>
    internal static class Tabs
    {
        /// <summary>False for a window that was never shown, or that a change of layout has left behind.</summary>
        public static bool HasView(EditorWindow window) => (Object)UnityInternals.WindowHost.Get(window) != null;

        /// <summary>Whether showing this hidden tab would cover the one that a person is working in.</summary>
        public static bool WouldInterrupt(EditorWindow window) =>
            InFrontOf(window) is var front && front != null && front == EditorWindow.focusedWindow && InternalEditorUtility.isApplicationActive;

        public static void RefuseToInterrupt(EditorWindow window)
        {
            if (WouldInterrupt(window))
            {
                throw new CallException(
                    ErrorCode.WrongMode,
                    $"{window.GetType().Name} is behind the tab that the Editor's owner is working in. Call open_window with `type: \"{window.GetType().FullName}\"` first.");
            }
        }

        /// <summary>Shows a hidden tab until the undo, which leaves the dock alone if someone has changed tabs since.</summary>
        public static void BringForward(EditorWindow window, UndoStack undo)
        {
            var front = InFrontOf(window);
            undo.Push(() =>
            {
                if (front != null && window != null && window.hasFocus)
                    front.ShowTab();
            });
            window.ShowTab();
        }

        static EditorWindow InFrontOf(EditorWindow window) => (EditorWindow)UnityInternals.ShownTab.Get(UnityInternals.WindowHost.Get(window));
    }
}
