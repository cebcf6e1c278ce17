using System;

namespace UiHub.EditLoop
{
    /// <summary>A value that outlasts script reloads, whenever they come.</summary>
    internal sealed class Stored<T> where T : new()
    {
        readonly ISessionStore store;
        readonly string key;

        public Stored(ISessionStore store, string key)
        {
            this.store = store;
            this.key = key;
            var saved = store.Get(key);
            Value = string.IsNullOrEmpty(saved) ? new T() : Json.Read<T>(saved);
        }

        public T Value { get; private set; }

        public void Replace(T value)
        {
            Value = value;
            store.Set(key, Json.Write(value));
        }

        public void Change(Action<T> change)
        {
            change(Value);
            Replace(Value);
        }
    }
}
