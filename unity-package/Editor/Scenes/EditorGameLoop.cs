using System;
using UnityEditor;

namespace UiHub.Scenes
{
    internal sealed class EditorGameLoop : UnityGameLoop
    {
        public override string Halted => !IsPlaying ? "Input needs Play Mode, since scripts and the EventSystem do not run outside it. Call play_mode with `play`."
            : EditorApplication.isPaused ? "The game is paused. Call play_mode with `play` to go on."
            : null;

        static bool IsPlaying => EditorApplication.isPlaying && EditorApplication.isPlayingOrWillChangePlaymode;

        /// <summary>Once play has ended the work is dropped, as the pump must never be made in the user's scene.</summary>
        public override void Post(Action work)
        {
            if (!IsPlaying) return;
            BackgroundPlay.Keep();
            base.Post(work);
        }
    }
}
