using System.Diagnostics;
using System.Threading;
using System.Threading.Tasks;

namespace UiHub
{
    /// <summary>Waits as <see cref="Task.Delay(int, CancellationToken)"/> does, on whichever clock its owner was given.</summary>
    internal delegate Task Delay(int milliseconds, CancellationToken cancellation);

    internal static class Clock
    {
        /// <summary>Milliseconds that never run backwards, and keep counting through a script reload.</summary>
        public static long Now() => (long)(Stopwatch.GetTimestamp() * (1000.0 / Stopwatch.Frequency));
    }
}
