using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace UiHub.Ui
{
    /// <summary>What the main thread logs until this is disposed.</summary>
    internal sealed class LogCapture : IDisposable
    {
        public const int MaxLines = 500;
        public const int MaxLineLength = 2000;

        public LogCapture()
        {
            Application.logMessageReceived += Add;
        }

        public List<LogLine> Lines { get; } = new List<LogLine>();

        /// <summary>The errors and warnings, taken to be about this file unless they name another.</summary>
        public IEnumerable<Diagnostic> Problems(string file) => Lines.Where(line => line.Level != Severity.Info).Select(line => ImportMessages.Read(line.Level, line.Message, file));

        public void Dispose() => Application.logMessageReceived -= Add;

        void Add(string message, string stack, LogType type)
        {
            if (Lines.Count == MaxLines)
                Lines.Add(new LogLine { Level = Severity.Warning, Message = $"More than {MaxLines} lines were logged. The rest are in the Console." });
            if (Lines.Count > MaxLines)
                return;
            Lines.Add(new LogLine
            {
                Level = type switch { LogType.Log => Severity.Info, LogType.Warning => Severity.Warning, _ => Severity.Error },
                Message = Excerpt.Of(message, MaxLineLength),
            });
        }
    }
}
