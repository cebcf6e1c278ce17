using UnityEditor;
using UnityEngine;

namespace UiHub.Scenes
{
    /// <summary>
    /// Keeps a game running while an agent drives it and another application has the focus. In the Editor
    /// <c>runInBackground</c> is a Player setting, so it is put back when play ends.
    /// </summary>
    internal static class BackgroundPlay
    {
        const string WantedKey = "uihub.backgroundPlay.wanted";
        const string ChangedKey = "uihub.backgroundPlay.changed";

        public static void KeepOncePlaying() => SessionState.SetBool(WantedKey, true);

        public static void Keep()
        {
            if (Application.runInBackground) return;
            SessionState.SetBool(ChangedKey, true);
            Application.runInBackground = true;
        }

        public static void OnPlayModeChanged(PlayModeStateChange change)
        {
            if (change == PlayModeStateChange.EnteredPlayMode && SessionState.GetBool(WantedKey, false)) Keep();
            if (change != PlayModeStateChange.ExitingEditMode) SessionState.EraseBool(WantedKey);
            if (change != PlayModeStateChange.ExitingPlayMode || !SessionState.GetBool(ChangedKey, false)) return;
            SessionState.EraseBool(ChangedKey);
            Application.runInBackground = false;
        }
    }
}
