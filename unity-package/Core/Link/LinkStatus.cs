namespace UiHub
{
    internal enum LinkState
    {
        /// <summary>There is no address to dial yet.</summary>
        NoHub,
        Connecting,
        Connected,
        Unreachable,
        Refused,

        /// <summary>Another session has joined as this project, so this one waits to be told to reconnect.</summary>
        Superseded,
    }

    /// <summary>How the link to one hub stands, for the owner to see.</summary>
    internal sealed class LinkStatus
    {
        public string HubId;
        public string HubName;
        public string Address;
        public bool IsLocal;

        /// <summary>It comes from a stored invite, so the owner can leave it.</summary>
        public bool IsStored;
        public LinkState State;

        /// <summary>One line: the state, its cause and the next step.</summary>
        public string Summary;
    }
}
