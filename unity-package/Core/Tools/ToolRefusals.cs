using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Linq;

namespace UiHub.Tools
{
    /// <summary>Tells authors why a tool was left out: once a session, however often scripts reload or links drop.</summary>
    internal sealed class ToolRefusals
    {
        const int MaxLines = 2 * Limits.MaxTasks;
        const int MaxLineLength = 1000;
        const int MaxWarnings = 10;

        readonly ConcurrentQueue<string> fromHubs = new ConcurrentQueue<string>();
        readonly List<string> lines = new List<string>();
        readonly List<string> shown;
        readonly IEngineHost host;
        IReadOnlyList<string> own = Array.Empty<string>();
        bool changed;

        /// <param name="host">Shows the warnings.</param>
        /// <param name="shown">What has been shown already. It is added to.</param>
        public ToolRefusals(IEngineHost host, List<string> shown)
        {
            this.host = host;
            this.shown = shown;
        }

        public IReadOnlyList<string> Lines => own.Union(lines).ToArray();

        /// <summary>For the status, since the author may be an agent.</summary>
        public IEnumerable<string> Warnings => Lines.Take(MaxWarnings).Select(Warning);

        /// <summary>The only member that may be called off the main thread.</summary>
        public void AddFromHub(string name, string reason)
        {
            if (fromHubs.Count < MaxLines)
            {
                fromHubs.Enqueue(Excerpt.Of($"{name}: {reason}", MaxLineLength));
            }
        }

        public void SetOwn(IEnumerable<string> refusals)
        {
            own = refusals.ToArray();
            changed = true;
        }

        /// <summary>Returns whether <see cref="Lines"/> may have changed.</summary>
        public bool ShowNew()
        {
            while (fromHubs.TryDequeue(out var line))
            {
                if (lines.Count < MaxLines && !lines.Contains(line))
                {
                    lines.Add(line);
                    changed = true;
                }
            }
            if (!changed)
            {
                return false;
            }
            changed = false;
            foreach (var line in Lines.Except(shown).Take(MaxLines - shown.Count).ToList())
            {
                shown.Add(line);
                host.Warn(Warning(line));
            }
            return true;
        }

        static string Warning(string line) => $"A tool was refused. {line}";
    }
}
