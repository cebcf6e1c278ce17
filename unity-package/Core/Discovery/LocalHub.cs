using System.IO;
using Newtonsoft.Json;

namespace UiHub
{
    /// <summary>The file in which the user's own hub says how to reach it. It stays when the hub stops.</summary>
    internal sealed class LocalHub
    {
        [JsonRequired] public string HubId;
        [JsonRequired] public string Url;
        public long Pid;
        public string Executable;
        public string Version;
        [JsonRequired] public LocalTokens Tokens;
        public string ProofKey;

        /// <summary>Null where there is no such file, or it cannot be read.</summary>
        public static LocalHub Read(string stateFolder) =>
            stateFolder == null ? null : JsonFile.TryRead<LocalHub>(Path.Combine(stateFolder, "hub.json"));

        internal sealed class LocalTokens
        {
            [JsonRequired] public string Editor;
        }
    }
}
