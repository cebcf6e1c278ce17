using System;
using System.Diagnostics;
using System.Threading.Tasks;

namespace UiHub
{
    /// <summary>Time as one call sees it. Waiting throws once the call is cancelled.</summary>
    internal interface ITicks
    {
        TimeSpan Now { get; }

        Task Next();

        Task Delay(TimeSpan time);
    }

    internal sealed class CallTicks : ITicks
    {
        readonly Stopwatch clock = Stopwatch.StartNew();
        readonly CallContext call;

        public CallTicks(CallContext call) => this.call = call;

        public TimeSpan Now => clock.Elapsed;

        public Task Next() => call.NextTick();

        public Task Delay(TimeSpan time) => call.Delay(time);
    }
}
