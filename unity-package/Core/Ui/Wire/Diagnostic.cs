using Newtonsoft.Json;

namespace UiHub.Ui
{
    /// <summary>Something wrong with a file, or something that could not be shown.</summary>
    internal sealed class Diagnostic
    {
        public Severity Severity;
        public string Kind;
        public string Message;
        public string File;
        public int? Line;
        public string Ref;

        [JsonConstructor]
        public Diagnostic(Severity severity, string kind, string message)
        {
            Severity = severity;
            Kind = kind;
            Message = message;
        }
    }

    internal enum Severity
    {
        Error,
        Warning,
        Info,
    }

    internal static class DiagnosticKind
    {
        public const string Syntax = "syntax";
        public const string MissingAsset = "missing-asset";
        public const string UnknownType = "unknown-type";
        public const string UnknownProperty = "unknown-property";
        public const string InvalidValue = "invalid-value";
        public const string UndefinedVariable = "undefined-variable";
        public const string NotModelled = "not-modelled";
        public const string Other = "other";
    }
}
