using System.Collections.Generic;
using System.Linq;

namespace UiHub
{
    /// <summary>
    /// Remembers the calls that may change something, so that none runs twice. An entry stays until
    /// the hub forgets it or stops waiting: evicting one sooner would make a finished call look
    /// unseen, so a full journal refuses new calls instead. The dispatcher's lock guards it.
    /// </summary>
    internal sealed class Journal
    {
        // Limit: the actions that the Editor remembers for the hub. Further actions are `overloaded`.
        public const int MaxEntries = 1024;
        // Limit: the size of those actions' outcomes. Further actions are `overloaded`.
        public const long MaxBytes = 64 << 20;

        readonly Dictionary<string, JournalEntry> entries = new Dictionary<string, JournalEntry>();
        long bytes;

        public bool IsFull => entries.Count >= MaxEntries || bytes >= MaxBytes;

        public IEnumerable<JournalEntry> Entries => entries.Values;

        public JournalEntry Find(string key) => entries.TryGetValue(key, out var entry) ? entry : null;

        public void Open(string key, long deadline) => entries.Add(key, new JournalEntry { Key = key, Deadline = deadline });

        public void Close(string key, Outcome outcome)
        {
            if (Find(key) is { Outcome: null } entry)
            {
                entry.Outcome = outcome;
                bytes += outcome.Size();
            }
        }

        public void Remove(string key)
        {
            if (entries.Remove(key, out var entry))
            {
                bytes -= entry.Outcome?.Size() ?? 0;
            }
        }

        public void RemoveExpired(long now)
        {
            foreach (var entry in entries.Values.Where(entry => now > entry.Deadline).ToList())
            {
                Remove(entry.Key);
            }
        }
    }

    internal sealed class JournalEntry
    {
        public string Key;
        public long Deadline;

        /// <summary>Null until the call ends.</summary>
        public Outcome Outcome;
    }
}
