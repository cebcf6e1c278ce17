using System;
using UnityEngine.UIElements;
using static UiHub.UnityInternals;

namespace UiHub.Ui
{
    /// <summary>Stands in for UI Toolkit's clock, and moves only when told. Where that cannot be reached, real time runs on.</summary>
    internal sealed class PanelClock
    {
        /// <summary>In milliseconds.</summary>
        public long Now { get; set; }

        /// <summary>All panels share Unity's clock, so the undo must come before the main thread is given back.</summary>
        public void Stop(IPanel panel, UndoStack undo)
        {
            if (!TimeFunction.Exists || !(PanelTime.Exists || SharedTime.Exists))
                return;
            Now = (long)(PanelTime.Exists ? PanelTime.Call(panel) : SharedTime.Call(null));
            Func<long> read = () => Now;
            undo.Change(TimeFunction.Get(null), Delegate.CreateDelegate(TimeFunction.ValueType, read.Target, read.Method), clock => TimeFunction.Set(null, clock));
        }
    }
}
