using System.Collections.Generic;
using System.Reflection;

namespace UiHub
{
    /// <summary>What an <see cref="Engine"/> needs from the program around it: an Editor, a Player or a test.</summary>
    internal interface IEngineHost
    {
        ProjectInfo Project { get; }

        ISessionStore Session { get; }

        /// <summary>Asks for a tick soon. The only member that is called off the main thread.</summary>
        void Wake();

        /// <summary>Tells the owner of something that only they can mend, such as a refused tool.</summary>
        void Warn(string message);

        /// <summary>The types and methods marked <c>[McpTool]</c>, and the methods marked <c>[McpSchema]</c>.</summary>
        IEnumerable<MemberInfo> FindTools();
    }

    /// <summary>Text that outlasts a script reload and ends with the process. Main thread only.</summary>
    internal interface ISessionStore
    {
        /// <summary>Null or empty where nothing is stored.</summary>
        string Get(string key);

        void Set(string key, string value);
    }

    /// <summary>The store of a host that never reloads its scripts.</summary>
    internal sealed class MemorySessionStore : ISessionStore
    {
        readonly Dictionary<string, string> values = new Dictionary<string, string>();

        public string Get(string key) => values.TryGetValue(key, out var value) ? value : null;

        public void Set(string key, string value) => values[key] = value;
    }
}
