using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;

namespace UiHub
{
    /// <summary>
    /// Keeps the engine linked to one hub, off the main thread. One loop does all the dialling and
    /// reading, so an old socket can never deliver a call after a new one has answered <c>unseen</c>.
    /// </summary>
    internal sealed class HubLink : IDisposable
    {
        const int MaxReasonLength = 300;

        /// <summary>A hub that drops the link sooner than this is not redialled at full speed.</summary>
        const int SteadyAfterMs = 2000;

        readonly object gate = new object();
        readonly CancellationTokenSource stop = new CancellationTokenSource();
        readonly SemaphoreSlim dialNow = new SemaphoreSlim(0);
        readonly Backoff backoff = new Backoff();
        readonly ILinkOwner owner;
        readonly Delay delay;
        readonly bool useDiscovery;
        volatile HubSource source;
        volatile HubSession session;
        volatile LinkStatus status;
        HubAddress lastGood;

        public HubLink(HubSource source, ILinkOwner owner, Delay delay, bool useDiscovery, bool superseded)
        {
            this.source = source;
            this.owner = owner;
            this.delay = delay;
            this.useDiscovery = useDiscovery;
            if (superseded)
            {
                Report(new LinkException(LinkState.Superseded, ""), null);
            }
            else
            {
                Report(LinkState.Connecting, null, $"Connecting to {source.HubName}.");
            }
            Completion = Task.Run(KeepLinkedAsync);
        }

        public string Key => source.Key;

        public LinkStatus Status => status;

        public Task Completion { get; }

        /// <summary>Applies from the next dial. A socket that works is left alone.</summary>
        public void Retarget(HubSource value)
        {
            var changed = value.Revision != source.Revision;
            source = value;
            if (changed && status.State != LinkState.Superseded)
            {
                dialNow.Release();
            }
        }

        public void Reconnect()
        {
            if (status.State != LinkState.Connected)
            {
                dialNow.Release();
            }
        }

        public void Send(SocketFrame frame)
        {
            lock (gate)
            {
                session?.Send(new[] { frame });
            }
        }

        public void DropIfSilent() => session?.DropIfSilent();

        /// <summary>Ends once the message is on its way, or at once where there is no socket.</summary>
        public Task SayLastAsync(SocketFrame frame)
        {
            lock (gate)
            {
                return session?.SendLastAsync(frame) ?? Task.CompletedTask;
            }
        }

        public void Dispose() => stop.Cancel();

        async Task KeepLinkedAsync()
        {
            var waitMs = 0;
            try
            {
                while (true)
                {
                    await RestAsync(status.State == LinkState.Superseded ? Timeout.Infinite : waitMs);
                    ForgetRequestsToDial();
                    waitMs = await TryAddressesAsync(source);
                }
            }
            catch (OperationCanceledException)
            {
                // The link has been disposed.
            }
        }

        /// <summary>Ends early on a request to dial.</summary>
        async Task RestAsync(int milliseconds)
        {
            using var resting = CancellationTokenSource.CreateLinkedTokenSource(stop.Token);
            var asked = dialNow.WaitAsync(resting.Token);
            await Task.WhenAny(asked, delay(milliseconds, resting.Token));
            resting.Cancel();

            // Until that wait has ended, it could swallow a request meant for the next rest.
            await Task.WhenAny(asked);
            stop.Token.ThrowIfCancellationRequested();
        }

        void ForgetRequestsToDial()
        {
            while (dialNow.CurrentCount > 0)
            {
                dialNow.Wait(0);
            }
        }

        /// <summary>Serves the first address that works until it drops. Returns how long to wait then.</summary>
        async Task<int> TryAddressesAsync(HubSource target)
        {
            if (target.Addresses.Count == 0)
            {
                Report(LinkState.NoHub, null, target.Problem);
                return Timeout.Infinite;
            }

            // The invite's token may have been replaced since the last address worked.
            var recent = lastGood != null && target.IsDiscoverable && lastGood.Token == target.Addresses[0].Token ? new[] { lastGood } : Array.Empty<HubAddress>();
            var waiting = recent.Concat(target.Addresses).ToList();
            var tried = new HashSet<Uri>();
            (LinkException Error, HubAddress Address) worst = default;
            for (var next = 0; next < waiting.Count; next++)
            {
                var address = waiting[next];
                if (!tried.Add(address.Url))
                {
                    continue;
                }
                var (joined, error) = await TryAddressAsync(target, address);
                if (error.State == LinkState.Superseded)
                {
                    // Only a request that the owner makes from here on may take the project back.
                    ForgetRequestsToDial();
                }
                if (joined || error.IsFinal)
                {
                    Report(error, address);
                    return error.IsFinal ? Backoff.AfterRefusalMs : backoff.NextMs();
                }
                if (worst.Error == null || (error.State == LinkState.Refused && worst.Error.State != LinkState.Refused))
                {
                    worst = (error, address);
                }
                if (next == 0 && useDiscovery && target.IsDiscoverable)
                {
                    // Ahead of the invite's other addresses, which go stale together and are slow to fail.
                    var found = await HubFinder.FindAsync(stop.Token);
                    waiting.InsertRange(1, found.Where(hub => hub.Id == target.HubId).SelectMany(hub => hub.Urls()).Select(url => new HubAddress(url, address.Token, address.Pin)));
                }
            }
            Report(worst.Error, worst.Address);
            return backoff.NextMs();
        }

        async Task<(bool Joined, LinkException Error)> TryAddressAsync(HubSource target, HubAddress address)
        {
            long? joinedAt = null;
            try
            {
                using var connection = await Dialer.DialAsync(address, stop.Token);
                using var abort = stop.Token.Register(connection.Dispose);
                lock (gate)
                {
                    // Under the lock, so that no update can fall between the hello and the session.
                    session = new HubSession(connection, target, owner);
                    session.Send(new[] { owner.Hello() });
                }
                var hub = await session.AwaitWelcomeAsync();
                joinedAt = Clock.Now();
                lastGood = address;
                Report(LinkState.Connected, address, $"Connected to {Line(hub.Name)} at {address}.", Line(hub.Name));
                while (true)
                {
                    await session.ServeNextAsync();
                }
            }
            catch (Exception error)
            {
                stop.Token.ThrowIfCancellationRequested();
                if (Clock.Now() - joinedAt >= SteadyAfterMs)
                {
                    backoff.Reset();
                }
                var reason = joinedAt == null ? error.GetBaseException().Message : "the connection was lost";
                return (joinedAt != null, error as LinkException ?? new LinkException(LinkState.Unreachable, reason));
            }
            finally
            {
                if (session is { } ended)
                {
                    session = null;
                    owner.Dispatcher.Disconnected(ended);
                }
            }
        }

        void Report(LinkException error, HubAddress address)
        {
            var reason = Line(error.Message).TrimEnd('.');
            Report(error.State, address, error.State switch
            {
                LinkState.Superseded => $"Another Editor has joined {source.HubName} as this project. Reconnect to take its place.",
                LinkState.Refused => $"Cannot join {source.HubName} at {address}: {reason}.",
                _ when source.IsLocal => $"The local hub does not answer at {address} ({reason}). Start it with `uihub serve`.",
                _ => $"Cannot reach {source.HubName} at {address} ({reason}). Still trying.",
            });
        }

        void Report(LinkState state, HubAddress address, string summary, string hubName = null)
        {
            if (status?.Summary == summary)
            {
                return;
            }
            status = new LinkStatus
            {
                HubId = source.HubId,
                HubName = hubName ?? source.HubName,
                Address = address?.ToString(),
                IsLocal = source.IsLocal,
                IsStored = source.IsStored,
                State = state,
                Summary = summary,
            };
            owner.LinksChanged();
        }

        static string Line(string text) => string.Concat(Excerpt.Of(text ?? "", MaxReasonLength).Select(c => char.IsControl(c) ? ' ' : c)).Trim();
    }
}
