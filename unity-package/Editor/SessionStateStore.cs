using UnityEditor;

namespace UiHub
{
    internal sealed class SessionStateStore : ISessionStore
    {
        public string Get(string key) => SessionState.GetString(key, "");

        public void Set(string key, string value) => SessionState.SetString(key, value);
    }
}
