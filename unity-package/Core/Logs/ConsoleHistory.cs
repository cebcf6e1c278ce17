using System;
using System.Linq;

namespace UiHub.Logs
{
    /// <summary>The Editor's own Console, which also hears what is logged while this package is not loaded.</summary>
    internal interface IConsole
    {
        int Count { get; }

        /// <summary>The text is the message, then its stack.</summary>
        (LogLevel Level, string Text) Row(int index);
    }

    /// <summary>Where the Console ended when scripts began to reload.</summary>
    internal sealed class ConsoleMark
    {
        public int Count;
        public string LastRowHash;
    }

    /// <summary>Fills the log's gaps from the Console: before the first load, and during each reload.</summary>
    internal static class ConsoleHistory
    {
        /// <summary>The most rows that one gap is filled with.</summary>
        public const int MaxRows = 3 * LogBuffer.MaxEntriesPerLevel;

        public static void Mark(LogBuffer logs, IConsole console) =>
            logs.ConsoleMark = new ConsoleMark { Count = console.Count, LastRowHash = console.Count == 0 ? null : HashOf(console, console.Count - 1) };

        public static void CatchUp(LogBuffer logs, IConsole console)
        {
            // A log that an earlier version saved has the Console's rows, and no mark.
            if (logs.IsResumed && logs.ConsoleMark == null) return;
            for (var row = Math.Max(FirstUnseen(logs.ConsoleMark, console), console.Count - MaxRows); row < console.Count; row++)
            {
                var (level, text) = console.Row(row);
                var lines = text.Split(new[] { '\n' }, 2);
                logs.Add(level, lines[0], lines.ElementAtOrDefault(1));
            }
        }

        // The marked row moves up when Unity takes compiler messages out, and is gone once the Console is cleared.
        static int FirstUnseen(ConsoleMark mark, IConsole console)
        {
            var start = Math.Min(mark?.Count ?? 0, console.Count);
            for (var count = start; count > Math.Max(0, start - MaxRows); count--)
            {
                if (HashOf(console, count - 1) == mark.LastRowHash) return count;
            }
            return 0;
        }

        static string HashOf(IConsole console, int row) => Hash.Sha256Hex(console.Row(row).Text);
    }
}
