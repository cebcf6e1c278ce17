namespace UiHub
{
    /// <summary>What the owner allows. Their own agents may do anything unless access is paused.</summary>
    internal sealed class Access
    {
        const string Controls = "Unity's uihub window, or with a build's uihub button";

        public Access(Consent consent, bool paused)
        {
            Consent = consent;
            Paused = paused;
        }

        public Consent Consent { get; }

        public bool Paused { get; }

        /// <summary>Why a call is not allowed, or null where it is.</summary>
        public string Objection(bool fromOwner, Effect effect)
        {
            if (Paused)
            {
                return $"the project's owner has paused all access; ask them to resume it in {Controls}";
            }
            if (fromOwner || Consent == Consent.Act || (Consent == Consent.Look && effect == Effect.Look))
            {
                return null;
            }
            return Consent == Consent.Look
                ? $"the project's owner lets other people's agents look but not act; ask them to allow acting in {Controls}"
                : $"the project's owner has turned off access for other people's agents; ask them to allow it in {Controls}";
        }
    }
}
