using System;
using System.Collections.Generic;
using Newtonsoft.Json;

namespace UiHub
{
    /// <summary>What an engine hands to its successor across a script reload.</summary>
    internal sealed class SavedSession
    {
        /// <summary>The version is in the key, since a reload may bring a newer package.</summary>
        const string Key = "UiHub.Session.1";

        public string Id = Guid.NewGuid().ToString("N");
        public SavedCalls Calls = new SavedCalls();
        public List<string> SupersededLinks = new List<string>();
        public List<string> ShownRefusals = new List<string>();
        public Access Access;

        /// <summary>
        /// Empties the store as it reads. If scripts ever reload without a save, the next engine is
        /// thus a new session, and cannot claim that calls which it has forgotten never ran.
        /// </summary>
        public static SavedSession Take(ISessionStore store)
        {
            var text = store.Get(Key);
            store.Set(Key, "");
            try
            {
                return string.IsNullOrEmpty(text) ? new SavedSession() : Json.Read<SavedSession>(text);
            }
            catch (JsonException)
            {
                return new SavedSession();
            }
        }

        public void Save(ISessionStore store) => store.Set(Key, Json.Write(this));
    }
}
