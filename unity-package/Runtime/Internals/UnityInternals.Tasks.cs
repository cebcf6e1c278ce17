namespace UiHub
{
    // The rows of scene tasks and of the edit loop.
    internal static partial class UnityInternals
    {
        const string GameView = "Capturing the Game view";
        public static readonly ReflectedMember MainPlayModeView = Row(GameView, "UnityEditor.PlayModeView", "static PlayModeView GetMainPlayModeView()");
        public static readonly ReflectedMember PlayModeTexture = Row(GameView, "UnityEditor.PlayModeView", "RenderTexture m_TargetTexture");

        const string Console = "Reading the Console's history";
        public static readonly ReflectedMember StartGettingEntries = Row(Console, "UnityEditor.LogEntries", "static int StartGettingEntries()");
        public static readonly ReflectedMember GetEntry = Row(Console, "UnityEditor.LogEntries", "static bool GetEntryInternal(int, LogEntry)");
        public static readonly ReflectedMember EndGettingEntries = Row(Console, "UnityEditor.LogEntries", "static void EndGettingEntries()");
        public static readonly ReflectedMember NewEntry = Row(Console, "UnityEditor.LogEntry", "new()");
        public static readonly ReflectedMember EntryMessage = Row(Console, "UnityEditor.LogEntry", "string message");
        public static readonly ReflectedMember EntryMode = Row(Console, "UnityEditor.LogEntry", "int mode");
        public static readonly ReflectedMember ConsoleFlags = Row(Console, "UnityEditor.LogEntries", "static int consoleFlags");
        public static readonly ReflectedMember GetConsoleSearch = Row(Console, "UnityEditor.LogEntries", "static string GetFilteringText()");
        public static readonly ReflectedMember SetConsoleSearch = Row(Console, "UnityEditor.LogEntries", "static void SetFilteringText(string)");
    }
}
