using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace UiHub.Ui
{
    /// <summary>What the main thread logs until this is disposed.</summary>
    internal sealed class LogCapture : IDisposable
    {
        public LogCapture()
        {
            Application.logMessageReceived += Add;
        }

        public LogLines Lines { get; } = new LogLines();

        /// <summary>The errors and warnings, taken to be about this file unless they name another.</summary>
        public IEnumerable<Diagnostic> Problems(string file) => Lines.Where(line => line.Level != Severity.Info).Select(line => ImportMessages.Read(line.Level, line.Message, file));

        public void Dispose() => Application.logMessageReceived -= Add;

        void Add(string message, string stack, LogType type) =>
            Lines.Record(type switch { LogType.Log => Severity.Info, LogType.Warning => Severity.Warning, _ => Severity.Error }, message);
    }
}
