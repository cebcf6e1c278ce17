using System;
using System.Linq;
using UiHub.Logs;
using static UiHub.UnityInternals;

namespace UiHub.EditLoop
{
    /// <summary>The Console's rows, whatever its window is set to show.</summary>
    internal sealed class UnityConsole : IConsole
    {
        // Bits of the Console's own, internal, modes and flags.
        const int ErrorBits = 1 << 0 | 1 << 1 | 1 << 4 | 1 << 6 | 1 << 8 | 1 << 11 | 1 << 17 | 1 << 20 | 1 << 21;
        const int WarningBits = 1 << 7 | 1 << 9 | 1 << 12;
        const int Collapses = 1 << 0;
        const int ShowsEveryLevel = 1 << 7 | 1 << 8 | 1 << 9;

        readonly object entry = NewEntry.Call(null);

        UnityConsole(int count) => Count = count;

        public int Count { get; }

        /// <summary>Does nothing where this version of Unity hides its rows elsewhere.</summary>
        public static void Read(Action<IConsole> read)
        {
            var rows = new[] { StartGettingEntries, GetEntry, EndGettingEntries, NewEntry, EntryMessage, EntryMode, ConsoleFlags, GetConsoleSearch, SetConsoleSearch };
            if (!rows.All(row => row.Exists)) return;

            using var undo = new UndoStack();
            var (flags, search) = ((int)ConsoleFlags.Get(null), (string)GetConsoleSearch.Call(null));
            var unfiltered = flags & ~Collapses | ShowsEveryLevel;
            if (flags != unfiltered) undo.Change(flags, unfiltered, value => ConsoleFlags.Set(null, value));
            if (!string.IsNullOrEmpty(search)) undo.Change(search, "", value => SetConsoleSearch.Call(null, value));
            var count = (int)StartGettingEntries.Call(null);
            undo.Push(() => EndGettingEntries.Call(null));
            read(new UnityConsole(count));
        }

        public (LogLevel Level, string Text) Row(int index)
        {
            if (!(bool)GetEntry.Call(null, index, entry)) return (LogLevel.Info, "");
            var mode = (int)EntryMode.Get(entry);
            return ((mode & ErrorBits) != 0 ? LogLevel.Error : (mode & WarningBits) != 0 ? LogLevel.Warning : LogLevel.Info, (string)EntryMessage.Get(entry) ?? "");
        }
    }
}
