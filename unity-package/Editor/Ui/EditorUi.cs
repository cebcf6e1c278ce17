using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;
using UnityEngine.UIElements;
using Object = UnityEngine.Object;

namespace UiHub.Ui
{
    /// <summary>The project as the Editor has it: assets, themes, windows and scenes.</summary>
    internal sealed class EditorUi : IUiProject
    {
        public const string BuiltInRuntimeTheme = "StyleSheets/Generated/Default.tss.asset";

        public Catalog Catalog => ProjectCatalog.Current;

        public IEnumerable<LiveTarget> LiveTargets() => WindowTarget.All().Concat(PanelTarget.All());

        public Object Load(string path, Type type) => AssetDatabase.LoadAssetAtPath(ProjectPaths.Confine(path), type) is var asset && asset != null
            ? asset
            : throw new CallException(ErrorCode.NotFound, $"Unity has no {type.Name} at '{path}'. Check the path, or call ui_reload if the file is new.");

        public IEnumerable<Diagnostic> Refresh(string path, bool mayImport) => Imports.Refresh(ProjectPaths.Confine(path), mayImport);

        public (VisualTreeAsset Asset, string Version) LoadDocument(string path, bool mayImport, List<Diagnostic> diagnostics)
        {
            path = ProjectPaths.Confine(path);
            if (!ProjectPaths.IsDocument(path) || AssetDatabase.GetMainAssetTypeAtPath(path) == null || !File.Exists(ProjectFiles.OnDisk(path)))
                throw new CallException(ErrorCode.UnknownTarget, $"Unity has no document at '{path}'. Call ui_list_targets, or ui_reload if the file is new.");
            var files = UxmlFile.WithTemplates(path, ProjectFiles.Uxml, AssetDatabase.GUIDToAssetPath);
            diagnostics.AddRange(Imports.Refresh(path, mayImport));
            return ((VisualTreeAsset)Load(path, typeof(VisualTreeAsset)), string.Join("\0", files.Select(file => file.Text)));
        }

        public StyleSheet Compile(string uss)
        {
            var importer = UnityInternals.NewUssImporter.Call(null);
            var sheet = ScriptableObject.CreateInstance<StyleSheet>();
            UnityInternals.ImportUss.Call(importer, sheet, uss);
            return sheet;
        }

        public OffscreenSurface CreateSurface(Stage stage, PanelSettings settings, UndoStack undo)
        {
            var isRuntime = stage.Theme == null ? settings != null || stage.PanelSettings != null || stage.ThemeSheet != null : stage.Theme == Themes.Runtime;
            if (!isRuntime)
                return EditorPanels.Create(dark: stage.Theme == null ? EditorGUIUtility.isProSkin : stage.Theme == Themes.EditorDark, undo);

            if (stage.PanelSettings != null)
                settings = (PanelSettings)Load(stage.PanelSettings, typeof(PanelSettings));
            var theme = stage.ThemeSheet != null ? (ThemeStyleSheet)Load(stage.ThemeSheet, typeof(ThemeStyleSheet))
                : settings != null && settings.themeStyleSheet != null ? settings.themeStyleSheet
                : EditorGUIUtility.Load(BuiltInRuntimeTheme) as ThemeStyleSheet;
            if (theme == null)
                throw new CallException(ErrorCode.Unsupported, "This Unity has no built-in runtime theme where expected. Give panelSettings that name a theme.");
            return RuntimePanels.Create(settings, theme, keepsSize: stage.PanelSettings == null, undo);
        }

        public void ProtectFonts(bool mayGrow, UndoStack undo) => FontFiles.Protect(mayGrow, undo);

        public string NameOf(Object asset) => AssetDatabase.GetAssetPath(asset) is var path && ProjectFiles.IsAssetPath(path) ? path : asset.name;

        public IOrigins CreateOrigins() => new AssetOrigins();
    }
}
