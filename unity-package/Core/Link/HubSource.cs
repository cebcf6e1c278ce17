using System;
using System.Collections.Generic;
using System.Linq;

namespace UiHub
{
    /// <summary>A hub that the engine should be linked to, and where that wish came from.</summary>
    internal sealed class HubSource
    {
        const string LocalKey = "local";

        /// <summary>Stays the same for one hub, whatever its address.</summary>
        public string Key;
        public string HubId;
        public string HubName;
        public bool IsStored;
        public IReadOnlyList<HubAddress> Addresses = Array.Empty<HubAddress>();

        /// <summary>Why there is no address, where there is none.</summary>
        public string Problem;

        /// <summary>When this changes, dialling again at once is worth it.</summary>
        public string Revision;

        public bool IsLocal => Key == LocalKey;

        /// <summary>Anyone can answer mDNS, so it is asked only where a pin will tell the true hub.</summary>
        public bool IsDiscoverable => Addresses.Count > 0 && Addresses[0].Pin != null;

        /// <summary>The local hub, the one that the options name, and those of the user's stored invites.</summary>
        public static IReadOnlyList<HubSource> ListAll(EngineOptions options, LocalHub local, IEnumerable<Invite> stored)
        {
            var sources = new List<HubSource>();
            if (options.Invite != null)
            {
                sources.Add(Checked("invite", "the invited hub", source => Describe(source, Invite.Parse(options.Invite))));
            }
            else if (options.Url != null)
            {
                return new[]
                {
                    local != null && options.Url.TrimEnd('/') == local.Url
                        ? Checked(LocalKey, "the hub", source => Describe(source, local, options.Token))
                        : Checked("url", "the hub", source => source.Addresses = new[] { new HubAddress(options.Url, options.Token) }),
                };
            }
            if (options.StateFolder != null)
            {
                sources.Add(Checked(LocalKey, "the local hub", source => Describe(source, local, options.Token)));
            }
            sources.AddRange(stored.Select(invite => Checked("hub:" + invite.HubId, invite.HubName, source =>
            {
                source.IsStored = true;
                Describe(source, invite);
            })));
            // Two links to one hub would keep replacing each other.
            return sources.GroupBy(source => source.HubId ?? source.Key).Select(same => same.First()).ToArray();
        }

        static HubSource Checked(string key, string name, Action<HubSource> describe)
        {
            var source = new HubSource { Key = key, HubName = name };
            try
            {
                describe(source);
            }
            catch (FormatException error)
            {
                source.Problem = error.Message;
            }
            return source;
        }

        static void Describe(HubSource source, LocalHub local, string token)
        {
            if (local == null)
            {
                source.Problem = "No hub has run on this machine yet. Start one with `uihub serve`.";
                return;
            }
            source.HubId = local.HubId;
            source.Revision = Json.Write(local);
            source.Addresses = new[] { new HubAddress(local.Url, token ?? local.Tokens.Editor, proofKey: local.ProofKey) };
        }

        static void Describe(HubSource source, Invite invite)
        {
            source.HubId = invite.HubId;
            source.HubName = invite.HubName;
            source.Revision = Json.Write(invite);
            source.Addresses = invite.Addresses();
        }
    }
}
