using System.Threading;

namespace UiHub.Scenes
{
    /// <summary>A path costs a look at every root, so a result with thousands of objects would freeze a large scene.</summary>
    internal sealed class PathAllowance
    {
        const int MaxPathsPerTick = 200;

        int taken;

        /// <summary>Whether one more object may get its path in this tick.</summary>
        public bool TryTake()
        {
            if (taken++ == 0) SynchronizationContext.Current?.Post(_ => taken = 0, null);
            return taken <= MaxPathsPerTick;
        }
    }
}
