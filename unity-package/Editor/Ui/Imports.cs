using System;
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEditor.AssetImporters;
using UnityEngine.UIElements;

namespace UiHub.Ui
{
    /// <summary>Imports named UI files. It never refreshes the whole project, which could compile scripts.</summary>
    internal static class Imports
    {
        /// <summary>An Editor in the background does not notice saved files, and would show old ones.</summary>
        public static List<Diagnostic> Refresh(string path, bool mayImport)
        {
            if (!mayImport)
                return Check(UiFilesUsedBy(path));
            var logged = new List<Diagnostic>();
            var used = ImportRounds.Run(() => UiFilesUsedBy(path), IsSavedSinceImport, saved => logged.AddRange(Import(saved, forced: new HashSet<string>())));
            return WithImportLogs(logged, used);
        }

        /// <summary>Imports nothing. It gives what the last import found, and for a newer file what can be told without one.</summary>
        public static List<Diagnostic> Check(List<string> paths)
        {
            var newer = paths.Where(path => AssetDatabase.GetMainAssetTypeAtPath(path) == null || IsSavedSinceImport(path)).ToList();
            var found = newer.SelectMany(path => ImportMessages.OfUnimported(path, ProjectPaths.IsDocument(path) ? ProjectFiles.Uxml(path) : null));
            return WithImportLogs(found.ToList(), paths.Except(newer).ToList());
        }

        /// <summary>In the session's state, since a script reload must not make every file look new.</summary>
        public static void NoteImported(string path) => SessionState.SetString(ImportKey(path), SavedStamp(path));

        /// <summary>
        /// Leaves unchanged files alone, since Live Reload would rebuild a running game's UI. Named files are imported
        /// anyway, and so are faulty documents, since 2022.3 tells of their faults only during an import.
        /// </summary>
        public static List<Diagnostic> Reload(List<string> paths, List<string> named)
        {
            var faulty = paths.Where(path => Document(path) is var asset && asset != null && (asset.importedWithErrors || asset.importedWithWarnings));
            return WithImportLogs(Import(paths, forced: new HashSet<string>(named.Concat(faulty))), paths);
        }

        /// <summary>An unknown element type shows only when the document is built.</summary>
        public static List<Diagnostic> TryBuilding(string path)
        {
            using var logs = new LogCapture();
            try
            {
                UxmlFile.WithTemplates(path, ProjectFiles.Uxml, AssetDatabase.GUIDToAssetPath);
                if (Document(path) is var asset && asset != null)
                    asset.Instantiate();
            }
            catch (CallException)
            {
                // The import has reported it.
            }
            catch (Exception error)
            {
                return new List<Diagnostic> { new Diagnostic(Severity.Error, DiagnosticKind.Other, $"Building it throws {error.GetType().Name}: {error.Message}") { File = path } };
            }
            return logs.Problems(path).ToList();
        }

        static bool IsSavedSinceImport(string path) => ProjectFiles.IsEditable(path)
            && ProjectFiles.SavedAt(path) > DateTime.UtcNow.AddSeconds(-EditorApplication.timeSinceStartup)
            && SessionState.GetString(ImportKey(path), "") != SavedStamp(path);

        static string ImportKey(string path) => "uihub.imported." + path;

        static string SavedStamp(string path) => ProjectFiles.SavedAt(path).ToString("O");

        static List<string> UiFilesUsedBy(string path) => AssetDatabase.GetDependencies(path, true).Where(ProjectPaths.IsUiFile).ToList();

        static List<Diagnostic> Import(List<string> paths, HashSet<string> forced)
        {
            if (paths.Count == 0)
                return new List<Diagnostic>();
            using var logs = new LogCapture();
            AssetDatabase.StartAssetEditing();
            try
            {
                foreach (var path in paths)
                {
                    NoteImported(path);
                    AssetDatabase.ImportAsset(path, ImportAssetOptions.ForceSynchronousImport | (forced.Contains(path) ? ImportAssetOptions.ForceUpdate : ImportAssetOptions.Default));
                }
            }
            finally
            {
                AssetDatabase.StopAssetEditing();
            }

            // Unity 6 leaves the file out of the Console's line, but has it in the import log.
            return logs.Problems(null).Where(diagnostic => diagnostic.File != null).ToList();
        }

        static List<Diagnostic> WithImportLogs(List<Diagnostic> logged, List<string> paths)
        {
            var all = ImportMessages.Distinct(logged.Concat(paths.SelectMany(ImportLogOf)));
            var silent = paths.Where(path => !all.Any(diagnostic => diagnostic.File == path) && HasErrors(path)).ToList();
            all.AddRange(silent.Select(path =>
                new Diagnostic(Severity.Error, DiagnosticKind.Other, "Unity imported this file with errors. The Console lists them, as does ui_reload for a caller who may act.") { File = path }));
            return all;
        }

        static VisualTreeAsset Document(string path) => ProjectPaths.IsDocument(path) ? AssetDatabase.LoadAssetAtPath<VisualTreeAsset>(path) : null;

        static bool HasErrors(string path) => Document(path) is var asset && asset != null && asset.importedWithErrors;

        static IEnumerable<Diagnostic> ImportLogOf(string path)
        {
            var log = AssetImporter.GetImportLog(path);
            return log == null || log.logEntries == null
                ? Enumerable.Empty<Diagnostic>()
                : log.logEntries.Select(entry => ImportMessages.Read((entry.flags & ImportLogFlags.Error) != 0 ? Severity.Error : Severity.Warning, entry.message, path));
        }
    }
}
