using System;

namespace UiHub
{
    /// <summary>Which hubs an engine joins. By default: the user's local hub, and those of their stored invites.</summary>
    internal sealed class EngineOptions
    {
        /// <summary>Null for a host with no local hub that stores nothing, such as a Player on a device.</summary>
        public string StateFolder = UiHub.StateFolder.ForThisUser();

        /// <summary>A hub to join beside the others.</summary>
        public string Invite;

        /// <summary>A hub to join instead of the others. An invite wins over it.</summary>
        public string Url;

        /// <summary>For <see cref="Url"/>, or in place of the local hub's own.</summary>
        public string Token;

        /// <summary>Takes the place of the owner's stored choice, and keeps changes from being stored.</summary>
        public Consent? Consent;

        public bool ReadRevision = true;

        /// <summary>Whether to ask mDNS for an invited hub that has moved.</summary>
        public bool UseDiscovery = true;

        /// <summary>
        /// Also honours the command line's variables. An interactive Editor should not: there
        /// <c>UIHUB_TOKEN</c> is likely to be meant for an agent.
        /// </summary>
        public static EngineOptions FromEnvironment() => new EngineOptions
        {
            Invite = Variable("UIHUB_INVITE"),
            Url = Variable("UIHUB_URL"),
            Token = Variable("UIHUB_TOKEN"),
        };

        static string Variable(string name) => Environment.GetEnvironmentVariable(name)?.Trim() is { Length: > 0 } value ? value : null;
    }
}
