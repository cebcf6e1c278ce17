using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using Newtonsoft.Json.Linq;
using UiHub.Tools;

namespace UiHub.Logs
{
    internal sealed class ReadLogsParams
    {
        [McpDescription("From an earlier reply, to read what came after it; or \"start\" for the oldest lines. Without it, the newest.")]
        public string Cursor { get; set; }

        [McpDescription("The least severe level to include.")]
        public LogLevel Level { get; set; } = LogLevel.Info;

        [McpDescription("Part of the message, in any case.")]
        public string Text { get; set; }

        [McpDescription("The most lines to return, up to 1000.")]
        public int Limit { get; set; } = 50;

        [McpDescription("Return this one line, with its whole message and stack.")]
        public long? Id { get; set; }
    }

    /// <summary>The <c>read_logs</c> task.</summary>
    internal static class LogReader
    {
        public const int MaxLimit = 1000;
        public const int BriefMessageLength = 1000;
        public const int BriefStackLength = 400;

        /// <summary>The most warnings and errors that the reply of an action carries.</summary>
        public const int MaxProblems = 5;

        public static JObject Read(LogBuffer logs, ReadLogsParams args, string warning = null)
        {
            if (args.Id is long id) return new JObject { ["entries"] = new JArray(Describe(One(logs, id), 1, brief: false)), ["truncated"] = false };

            var budget = new ReplyBudget(items: Arguments.InRange("limit", args.Limit, 1, MaxLimit));
            var newest = args.Cursor == null;
            var after = newest ? 0 : ParseCursor(logs, args.Cursor);
            var mark = logs.Mark;
            var runs = Runs(logs.Since(after, args.Level).Where(entry => entry.Id <= mark && Matches(entry, args.Text)));
            if (newest) runs.Reverse();
            var entries = runs.Select(run => Describe(run.Last, run.Count, brief: true)).TakeWhile(budget.TryTake).ToList();
            var omitted = runs.Count - entries.Count;
            var next = newest || omitted == 0 ? mark : runs[entries.Count - 1].Last.Id;
            if (newest) entries.Reverse();

            var notes = new List<string>();
            if (omitted > 0) notes.Add(newest ? $"{omitted} older lines were left out; read them with `cursor: \"start\"`." : $"{omitted} more lines follow; pass `cursor` to go on.");
            if (entries.Exists(entry => entry["shortened"] != null)) notes.Add("Pass the `id` of a shortened line for all of it.");
            if (logs.DroppedSince(after, args.Level)) notes.Add("Some older lines are no longer kept.");

            var reply = new JObject { ["entries"] = new JArray(entries), ["cursor"] = $"{logs.Tag}.{next}", ["truncated"] = omitted > 0, ["omitted"] = omitted };
            if (notes.Count > 0) reply["note"] = string.Join(" ", notes);
            if (warning != null) reply["warning"] = warning;
            return reply;
        }

        /// <summary>Adds the warnings and errors logged since the mark, errors first, where there are any.</summary>
        public static JObject WithProblems(JObject reply, LogBuffer logs, long mark, LogLevel least = LogLevel.Warning)
        {
            var runs = Runs(logs.Since(mark, least));
            if (runs.Count > 0) reply["logs"] = new JArray(runs.OrderByDescending(run => run.Last.Level).Take(MaxProblems).Select(run => Describe(run.Last, run.Count, brief: true)));
            if (runs.Count > MaxProblems) reply["logsOmitted"] = runs.Count - MaxProblems;
            return reply;
        }

        static LogEntry One(LogBuffer logs, long id) => logs.Since(id - 1).Find(entry => entry.Id == id)
            ?? throw new CallException(ErrorCode.NotFound, $"No log line has the id {id}, or it is no longer kept. Call without `id` for the newest.");

        static bool Matches(LogEntry entry, string text) => text == null || entry.Message.Contains(text, StringComparison.OrdinalIgnoreCase);

        static long ParseCursor(LogBuffer logs, string cursor)
        {
            if (cursor == "start") return 0;
            var parts = cursor.Split('.');
            if (parts.Length == 2 && parts[0] == logs.Tag && long.TryParse(parts[1], NumberStyles.None, CultureInfo.InvariantCulture, out var id)) return id;
            throw new CallException(ErrorCode.InvalidArgument, "`cursor` is not from this session's log. Leave it out for the newest lines, or pass \"start\".");
        }

        /// <summary>Folds a line that repeats, as one logged each frame does.</summary>
        static List<(LogEntry Last, int Count)> Runs(IEnumerable<LogEntry> entries)
        {
            var runs = new List<(LogEntry Last, int Count)>();
            foreach (var entry in entries)
            {
                var (last, count) = runs.LastOrDefault();
                var repeats = last != null && last.Level == entry.Level && last.Message == entry.Message && last.Stack == entry.Stack;
                if (repeats) runs[runs.Count - 1] = (entry, count + 1);
                else runs.Add((entry, 1));
            }
            return runs;
        }

        /// <summary>In brief, only an error shows its stack.</summary>
        static JObject Describe(LogEntry entry, int count, bool brief)
        {
            var message = brief ? Excerpt.Of(entry.Message, BriefMessageLength) : entry.Message;
            var stack = !brief ? entry.Stack : entry.Level == LogLevel.Error ? Excerpt.Of(entry.Stack, BriefStackLength) : "";
            var json = new JObject
            {
                ["id"] = entry.Id,
                ["time"] = DateTimeOffset.FromUnixTimeMilliseconds(entry.UnixMs).ToString("yyyy-MM-dd'T'HH:mm:ss.fff'Z'", CultureInfo.InvariantCulture),
                ["level"] = Json.ToToken(entry.Level),
                ["message"] = message,
            };
            if (stack.Length > 0) json["stack"] = stack;
            if (count > 1) json["count"] = count;
            if (message != entry.Message || (stack.Length > 0 && stack != entry.Stack)) json["shortened"] = true;
            return json;
        }
    }
}
