using System;
using UnityEngine.UIElements;
using static UiHub.UnityInternals;

namespace UiHub.Ui
{
    /// <summary>Stands in for UI Toolkit's clock, and moves only when told. Where that cannot be reached, real time runs on.</summary>
    internal sealed class PanelClock
    {
        bool hasStopped;

        /// <summary>In milliseconds.</summary>
        public long Now { get; set; }

        /// <summary>All panels share Unity's clock, so the undo must come before the main thread is given back.</summary>
        /// <param name="resumes">Goes on from where it last stood, and not from Unity's time.</param>
        public void Stop(IPanel panel, bool resumes, UndoStack undo)
        {
            if (!TimeFunction.Exists || !(PanelTime.Exists || SharedTime.Exists))
                return;
            if (!(resumes && hasStopped))
                Now = (long)(PanelTime.Exists ? PanelTime.Call(panel) : SharedTime.Call(null));
            hasStopped = true;
            Func<long> read = () => Now;
            undo.Change(TimeFunction.Get(null), Delegate.CreateDelegate(TimeFunction.ValueType, read.Target, read.Method), clock => TimeFunction.Set(null, clock));
        }
    }
}
