using System.Collections.Generic;
using System.Linq;

namespace UiHub
{
    internal enum Tone
    {
        Plain,
        Good,
        Bad,
    }

    /// <summary>The words of the Editor's window.</summary>
    internal static class HubOverview
    {
        /// <summary>The one thing that the owner most needs to know.</summary>
        public static (string Text, Tone Tone) Headline(IReadOnlyList<LinkStatus> links, IReadOnlyList<CallRecord> calls, bool paused)
        {
            if (paused)
                return ("Paused: no agent can call", Tone.Bad);
            var connected = links.Count(link => link.State == LinkState.Connected);
            var callers = calls.Where(call => call.Outcome == null).Select(call => call.Caller).Distinct().ToList();
            if (callers.Count > 0)
                return ($"{string.Join(", ", callers)} {(callers.Count == 1 ? "is" : "are")} calling", Tone.Good);
            if (connected > 0)
                return (connected == 1 ? "Connected" : $"Connected to {connected} hubs", Tone.Good);
            return links.All(link => link.State == LinkState.NoHub) ? ("No hub yet", Tone.Plain) : ("Not connected", Tone.Bad);
        }

        /// <summary>The hubs that this Editor dials, then those that it has only seen on the network.</summary>
        public static List<Hub> Hubs(IReadOnlyList<LinkStatus> links, IReadOnlyList<FoundHub> found) => links
            .Select(link => new Hub
            {
                Name = link.IsLocal ? "This machine" : link.HubName ?? link.Address,
                Summary = link.Summary,
                Tone = link.State switch { LinkState.Connected => Tone.Good, LinkState.NoHub or LinkState.Connecting => Tone.Plain, _ => Tone.Bad },
                LeaveId = link.IsStored ? link.HubId : null,
            })
            .Concat(found.Where(hub => links.All(link => link.HubId != hub.Id)).Select(hub => new Hub
            {
                Name = hub.Name,
                Summary = $"Seen at {string.Join(", ", hub.Addresses.Take(2))}. To join, ask its owner for an invite.",
            }))
            .ToList();

        public static string Meaning(Consent consent) => consent switch
        {
            Consent.Off => "Only agents on this machine can reach this Editor.",
            Consent.Look => "They can inspect and capture, but change nothing.",
            _ => "They can also click, type, compile, enter Play Mode and run this project's tools.",
        };

        public static string Outcome(CallRecord call) => call.Outcome switch
        {
            null => "running",
            "ok" => $"{(long)call.Duration.TotalMilliseconds} ms",
            var code => code,
        };

        internal sealed class Hub
        {
            public string Name;
            public string Summary;
            public Tone Tone;

            /// <summary>Null unless it was joined by a stored invite.</summary>
            public string LeaveId;
        }
    }
}
