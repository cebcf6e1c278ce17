using System;
using System.Linq;
using UiHub.Logs;
using static UiHub.UnityInternals;

namespace UiHub.EditLoop
{
    /// <summary>What the Console held before this package first loaded, as far as the Console's filters show it.</summary>
    internal static class ConsoleHistory
    {
        // Bits of the Console's own, internal, mode.
        const int ErrorBits = 1 << 0 | 1 << 1 | 1 << 4 | 1 << 6 | 1 << 8 | 1 << 11 | 1 << 17 | 1 << 20 | 1 << 21;
        const int WarningBits = 1 << 7 | 1 << 9 | 1 << 12;

        public static void CopyTo(LogBuffer logs)
        {
            if (!new[] { StartGettingEntries, GetEntry, EndGettingEntries, NewEntry, EntryMessage, EntryMode }.All(row => row.Exists)) return;
            var entry = NewEntry.Call(null);
            var count = (int)StartGettingEntries.Call(null);
            try
            {
                for (var row = Math.Max(0, count - LogBuffer.MaxEntriesPerLevel); row < count; row++)
                {
                    if (!(bool)GetEntry.Call(null, row, entry)) continue;
                    var mode = (int)EntryMode.Get(entry);
                    var lines = ((string)EntryMessage.Get(entry) ?? "").Split(new[] { '\n' }, 2);
                    logs.Add((mode & ErrorBits) != 0 ? LogLevel.Error : (mode & WarningBits) != 0 ? LogLevel.Warning : LogLevel.Info, lines[0], lines.ElementAtOrDefault(1));
                }
            }
            finally
            {
                EndGettingEntries.Call(null);
            }
        }
    }
}
