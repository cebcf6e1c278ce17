using UnityEngine;

namespace UiHub.Logs
{
    internal static class UnityLogs
    {
        /// <summary>Feeds the buffer with all that Unity logs from now on, on any thread.</summary>
        public static void Follow(LogBuffer logs) =>
            Application.logMessageReceivedThreaded += (message, stack, type) => logs.Add(LevelOf(type), message, stack);

        static LogLevel LevelOf(LogType type) => type == LogType.Log ? LogLevel.Info : type == LogType.Warning ? LogLevel.Warning : LogLevel.Error;
    }
}
