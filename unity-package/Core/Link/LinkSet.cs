using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;

namespace UiHub
{
    /// <summary>One link for each hub that the engine should have joined.</summary>
    internal sealed class LinkSet
    {
        /// <summary>The longest that a reload or a quit waits for hubs to be told.</summary>
        public const int FarewellMs = 500;

        readonly object gate = new object();
        readonly ILinkOwner owner;
        readonly EngineOptions options;
        readonly UserStore store;
        readonly Delay delay;
        volatile HubLink[] links = Array.Empty<HubLink>();
        volatile LocalHub localHub;
        bool closed;

        public LinkSet(ILinkOwner owner, EngineOptions options, UserStore store, Delay delay)
        {
            this.owner = owner;
            this.options = options;
            this.store = store;
            this.delay = delay;
        }

        public LocalHub LocalHub => localHub;

        public IReadOnlyList<LinkStatus> Statuses => links.Select(link => link.Status).ToArray();

        public bool AnyConnected => links.Any(link => link.Status.State == LinkState.Connected);

        public List<string> SupersededKeys => links.Where(link => link.Status.State == LinkState.Superseded).Select(link => link.Key).ToList();

        /// <summary>Follows the state folder, where a hub may have started and another Editor may have joined or left one.</summary>
        /// <param name="superseded">The keys of links that must not dial until told to reconnect.</param>
        public void Refresh(ICollection<string> superseded = null)
        {
            lock (gate)
            {
                if (closed)
                {
                    return;
                }
                localHub = LocalHub.Read(options.StateFolder);
                var before = links;
                links = HubSource.ListAll(options, localHub, store.ReadInvites()).Select(source =>
                {
                    var link = Array.Find(before, known => known.Key == source.Key);
                    link?.Retarget(source);
                    return link ?? new HubLink(source, owner, delay, options.UseDiscovery, superseded?.Contains(source.Key) == true);
                }).ToArray();
                foreach (var left in before.Except(links))
                {
                    _ = CloseAsync(left, ToHub.Goodbye());
                }
                if (!before.SequenceEqual(links))
                {
                    owner.LinksChanged();
                }
            }
        }

        public void Broadcast(SocketFrame frame) => Array.ForEach(links, link => link.Send(frame));

        public void DropSilent() => Array.ForEach(links, link => link.DropIfSilent());

        public void Reconnect() => Array.ForEach(links, link => link.Reconnect());

        /// <summary>Blocks, since Unity unloads the scripts as soon as its before-reload event returns.</summary>
        public void Close(SocketFrame farewell)
        {
            lock (gate)
            {
                closed = true;
            }
            Task.WaitAll(links.Select(link => Task.Run(() => CloseAsync(link, farewell))).ToArray(), 2 * FarewellMs);
        }

        async Task CloseAsync(HubLink link, SocketFrame farewell)
        {
            await Task.WhenAny(link.SayLastAsync(farewell), delay(FarewellMs, CancellationToken.None)).ConfigureAwait(false);
            link.Dispose();
            await link.Completion.ConfigureAwait(false);
        }
    }
}
