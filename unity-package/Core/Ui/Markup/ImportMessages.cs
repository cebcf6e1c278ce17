using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text.RegularExpressions;

namespace UiHub.Ui
{
    /// <summary>Turns what Unity logs about UXML and USS into diagnostics.</summary>
    internal static class ImportMessages
    {
        // "A.uss (line 3): warning: ...", "A.uxml (3,5): Semantic - ..." and, in Unity 6, " (3,5): Semantic - ...".
        static readonly Regex Prefix = new Regex(
            @"^(?<file>(?:Assets|Packages)/[^\n]*?\.(?:uxml|uss|tss))? ?(?:\([^\d()\n]*(?<line>[0-9]{1,9})[^()\n]*\))?: (?:(?:error|warning): |(?:Syntax|Semantic) - )?");

        static readonly (string Kind, Regex Words)[] Kinds =
        {
            (DiagnosticKind.UnknownProperty, new Regex("Unknown property")),
            (DiagnosticKind.UnknownType, new Regex("no registered factory|Unknown (?:type|element|template)|missing a UxmlElementAttribute")),
            (DiagnosticKind.MissingAsset, new Regex("Invalid asset path|Invalid URI|specified UR[IL]|not found for path")),
            (DiagnosticKind.Syntax, new Regex("parsing|Unsupported selector|Unknown psuedo|attribute is invalid")),
            (DiagnosticKind.InvalidValue, new Regex(@"Expected (?:\(|end of value)|Unsupported (?:unit|USS term)|Unknown function")),
        };

        /// <param name="severity">As logged.</param>
        /// <param name="message">As logged.</param>
        /// <param name="file">The file that it is about, unless it names one itself.</param>
        public static Diagnostic Read(Severity severity, string message, string file)
        {
            var prefix = Prefix.Match(message);
            var text = message.Substring(prefix.Length).Trim();
            var kind = Kinds.FirstOrDefault(known => known.Words.IsMatch(text)).Kind ?? DiagnosticKind.Other;
            var line = prefix.Groups["line"].Success ? int.Parse(prefix.Groups["line"].Value, CultureInfo.InvariantCulture) : 0;
            return new Diagnostic(severity, kind, text)
            {
                File = prefix.Groups["file"].Success ? prefix.Groups["file"].Value : file,
                Line = line > 0 ? line : (int?)null,
            };
        }

        /// <summary>Unity reports most problems twice: in the import log and in the Console.</summary>
        public static List<Diagnostic> Distinct(IEnumerable<Diagnostic> diagnostics) =>
            diagnostics.GroupBy(diagnostic => (diagnostic.File, diagnostic.Line, diagnostic.Ref, diagnostic.Message)).Select(same => same.First()).ToList();

        /// <summary>For a file that is newer than its import, where the caller may not import it. Only a UXML file has a <paramref name="document"/>.</summary>
        public static IEnumerable<Diagnostic> OfUnimported(string path, UxmlFile document)
        {
            if (document?.SyntaxError != null)
                yield return document.SyntaxError;
            const string Message = "Unity has not imported this file since it was saved, so its changes are neither shown nor fully checked. "
                + "Importing needs `act`: ask the Editor's owner to switch to Unity, or to call ui_reload.";
            yield return new Diagnostic(Severity.Warning, DiagnosticKind.Other, Message) { File = path };
        }
    }
}
