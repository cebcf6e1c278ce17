using System;

namespace UiHub.Ui
{
    /// <summary>Repeated work on the main thread. The more it costs, as in a scene of many objects, the less often it runs.</summary>
    internal sealed class Chore
    {
        public const int MinRestMs = 2000;
        public const int MaxRestMs = 10_000;

        /// <summary>It rests this many times as long as it ran.</summary>
        public const int RestFactor = 250;

        readonly Func<long> clock;
        long dueAt = long.MinValue;

        /// <param name="clock">In milliseconds.</param>
        public Chore(Func<long> clock)
        {
            this.clock = clock;
        }

        public void RunIfDue(Action work)
        {
            var start = clock();
            if (start < dueAt)
                return;
            try
            {
                work();
            }
            finally
            {
                var end = clock();
                dueAt = end + Math.Clamp((end - start) * RestFactor, MinRestMs, MaxRestMs);
            }
        }
    }
}
