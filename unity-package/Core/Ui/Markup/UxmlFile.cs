using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using System.Xml;
using System.Xml.Linq;

namespace UiHub.Ui
{
    /// <summary>A UXML file as it was written. Unity's imported asset keeps neither lines nor text.</summary>
    internal sealed class UxmlFile
    {
        static readonly Regex Url = new Regex(@"^(?<project>project:(?://[^/]*)?)?(?<path>[^?#]*)(?:\?[^#]*?guid=(?<guid>[0-9a-fA-F]{32}))?");

        public UxmlFile(string path, string text)
        {
            Path = path;
            Text = text;
            try
            {
                using var reader = XmlReader.Create(new StringReader(text), new XmlReaderSettings { DtdProcessing = DtdProcessing.Ignore, XmlResolver = null });
                Root = XDocument.Load(reader, LoadOptions.SetLineInfo).Root;
            }
            catch (XmlException error)
            {
                Root = new XElement("UXML");
                SyntaxError = new Diagnostic(Severity.Error, DiagnosticKind.Syntax, error.Message) { File = path, Line = Math.Max(1, error.LineNumber) };
            }
        }

        public string Path { get; }

        public string Text { get; }

        /// <summary>Empty where the file is not XML.</summary>
        public XElement Root { get; }

        /// <summary>Null where the file is XML.</summary>
        public Diagnostic SyntaxError { get; }

        public static int LineOf(XObject node) => ((IXmlLineInfo)node).LineNumber;

        /// <summary>
        /// A document and every template that it names, however deeply, each once. Fails with
        /// <c>invalid_document</c> where one of them is not XML or they include each other.
        /// </summary>
        /// <param name="path">Of the document.</param>
        /// <param name="read">Gives null for a missing file, which Unity's importer reports.</param>
        /// <param name="pathOfGuid">Gives null or empty for an unknown GUID.</param>
        public static List<UxmlFile> WithTemplates(string path, Func<string, UxmlFile> read, Func<string, string> pathOfGuid)
        {
            var files = new List<UxmlFile>();
            var trail = new List<string>();

            void Visit(string next)
            {
                if (trail.Contains(next))
                    throw new CallException(ErrorCode.InvalidDocument, $"{next} includes itself: {string.Join(" > ", trail.Append(next))}. Remove one of those instances.");
                if (files.Any(known => known.Path == next) || !(read(next) is UxmlFile file))
                    return;
                if (file.SyntaxError is { } error)
                    throw new CallException(ErrorCode.InvalidDocument, $"{error.File}:{error.Line}: {error.Message} Mend the XML.");
                files.Add(file);
                trail.Add(next);
                // A template that is declared and never used cannot cause a loop.
                var used = new HashSet<string>(file.Named("Instance").Select(instance => (string)instance.Attribute("template")));
                foreach (var template in file.Sources(file.Named("Template").Where(t => used.Contains((string)t.Attribute("name"))), pathOfGuid))
                    Visit(template);
                trail.Remove(next);
            }

            Visit(path);
            return files;
        }

        public DocumentFacts Facts(Func<string, string> pathOfGuid) => new DocumentFacts
        {
            Path = Path,
            Stylesheets = Sources(Named("Style"), pathOfGuid),
            Templates = Sources(Named("Template"), pathOfGuid),
            EditorOnly = string.Equals((string)Root.Attribute("editor-extension-mode"), "true", StringComparison.OrdinalIgnoreCase)
                || Root.Descendants().Any(element => IsEditorName(element.Name.NamespaceName) || IsEditorName(element.Name.LocalName)),
        };

        static bool IsEditorName(string name) => name.StartsWith("UnityEditor", StringComparison.Ordinal);

        IEnumerable<XElement> Named(string name) => Root.Descendants().Where(element => element.Name.LocalName == name);

        List<string> Sources(IEnumerable<XElement> elements, Func<string, string> pathOfGuid) => elements
            .Select(element => element.Attribute("src") is XAttribute src ? Resolve(src.Value, pathOfGuid) : ProjectPaths.TryConfine((string)element.Attribute("path")))
            .Where(path => path != null && ProjectPaths.IsUiFile(path))
            .Distinct()
            .ToList();

        // The GUID wins, so that a file that has moved is still found.
        string Resolve(string url, Func<string, string> pathOfGuid)
        {
            var parts = Url.Match(url).Groups;
            var moved = parts["guid"].Success ? pathOfGuid(parts["guid"].Value) : null;
            if (!string.IsNullOrEmpty(moved))
                return moved;
            var path = Uri.UnescapeDataString(parts["path"].Value);
            var fromRoot = parts["project"].Success || path.StartsWith('/');
            return ProjectPaths.TryConfine(fromRoot ? path.TrimStart('/') : $"{Path}/../{path}");
        }
    }
}
