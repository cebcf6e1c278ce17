using System;

namespace UiHub
{
    /// <summary>The waits between attempts. They vary, so that a restarted hub is not dialled by everyone at once.</summary>
    internal sealed class Backoff
    {
        public const int FirstMs = 200;
        public const int LongestMs = 5000;

        /// <summary>Slow enough not to trip the hub's limit on failed attempts.</summary>
        public const int AfterRefusalMs = 30_000;

        readonly Random random = new Random();
        int ceiling = FirstMs;

        public int NextMs()
        {
            var wait = random.Next(ceiling / 2, ceiling + 1);
            ceiling = Math.Min(ceiling * 2, LongestMs);
            return wait;
        }

        public void Reset() => ceiling = FirstMs;
    }
}
