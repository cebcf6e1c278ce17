using System.Collections.Generic;

namespace UiHub.Ui
{
    /// <summary>The start of what was logged during one call.</summary>
    internal sealed class LogLines : List<LogLine>
    {
        const int MaxLines = 500;
        const int MaxLineLength = 2000;

        public void Record(Severity level, string message)
        {
            if (Count < MaxLines)
                Add(new LogLine { Level = level, Message = Secrets.Shared.Redact(Excerpt.Of(message, MaxLineLength)) });
            else if (Count == MaxLines)
                Add(new LogLine { Level = Severity.Warning, Message = $"More than {MaxLines} lines were logged. The rest are in the Console." });
        }
    }
}
