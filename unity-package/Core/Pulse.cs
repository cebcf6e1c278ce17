using System;
using System.Threading;

namespace UiHub
{
    /// <summary>
    /// The engine's own thread, for whatever must go on while the main thread sleeps or is blocked:
    /// waking it, telling hubs that it has stalled, ending overdue calls, and following the state folder.
    /// </summary>
    internal sealed class Pulse
    {
        /// <summary>From here on the hub shows the project as busy.</summary>
        public const int StalledAfterMs = 2000;
        const int WorkingIntervalMs = 15;
        const int ChoreIntervalMs = 250;
        const int RefreshIntervalMs = 1000;

        /// <summary>An unfocused Editor may not tick by itself, which must not pass for a stall.</summary>
        const int WakeIdleAfterMs = 500;

        readonly object signal = new object();
        readonly IEngineHost host;
        readonly Dispatcher dispatcher;
        readonly LinkSet links;
        readonly GitWatcher git;
        long tickedAt = Clock.Now();
        long choresAt;
        long refreshedAt;
        bool wasStalled;
        volatile bool stopped;

        public Pulse(IEngineHost host, Dispatcher dispatcher, LinkSet links, GitWatcher git)
        {
            this.host = host;
            this.dispatcher = dispatcher;
            this.links = links;
            this.git = git;
        }

        public long StallMs => Math.Max(0, Clock.Now() - Interlocked.Read(ref tickedAt));

        public void Start() => new Thread(Run) { Name = "uihub", IsBackground = true }.Start();

        public void Ticked()
        {
            Interlocked.Exchange(ref tickedAt, Clock.Now());
            if (dispatcher.HasWork)
            {
                Signal();
            }
        }

        public void Stop()
        {
            stopped = true;
            Signal();
        }

        void Signal()
        {
            lock (signal)
            {
                Monitor.Pulse(signal);
            }
        }

        void Run()
        {
            while (!stopped)
            {
                if (Clock.Now() - choresAt >= ChoreIntervalMs)
                {
                    DoChores();
                }
                if (dispatcher.HasWork)
                {
                    Thread.Sleep(WorkingIntervalMs);
                    host.Wake();
                    continue;
                }
                lock (signal)
                {
                    Monitor.Wait(signal, ChoreIntervalMs);
                }
            }
        }

        void DoChores()
        {
            choresAt = Clock.Now();
            var refresh = choresAt - refreshedAt >= RefreshIntervalMs;
            var stallMs = StallMs;
            var stalled = stallMs >= StalledAfterMs;
            if (stalled != wasStalled || (stalled && refresh))
            {
                links.Broadcast(ToHub.Heartbeat(null, stallMs));
            }
            wasStalled = stalled;

            dispatcher.Sweep();
            links.DropSilent();
            if (refresh)
            {
                refreshedAt = choresAt;
                links.Refresh();
            }
            if (links.AnyConnected)
            {
                git?.ReadIfDue();
                if (stallMs >= WakeIdleAfterMs)
                {
                    host.Wake();
                }
            }
        }
    }
}
