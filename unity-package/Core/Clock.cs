using System.Diagnostics;

namespace UiHub
{
    internal static class Clock
    {
        /// <summary>Milliseconds that never run backwards, and keep counting through a script reload.</summary>
        public static long Now() => (long)(Stopwatch.GetTimestamp() * (1000.0 / Stopwatch.Frequency));
    }
}
