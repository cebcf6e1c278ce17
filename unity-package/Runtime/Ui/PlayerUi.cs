using System.Collections.Generic;
using UnityEngine;
using UnityEngine.UIElements;

namespace UiHub.Ui
{
    /// <summary>A development Player: live panels, and no files.</summary>
    internal sealed class PlayerUi : IUiProject
    {
        public Catalog Catalog { get; } = new Catalog();

        public IEnumerable<LiveTarget> LiveTargets() => PanelTarget.All();

        public Object Load(string path, System.Type type) => throw NoFiles(path);

        public IEnumerable<Diagnostic> Refresh(string path, bool mayImport) => throw NoFiles(path);

        public (VisualTreeAsset Asset, string Version) LoadDocument(string path, bool mayImport, List<Diagnostic> diagnostics) => throw NoFiles(path);

        public StyleSheet Compile(string uss) => null;

        public OffscreenSurface CreateSurface(Stage stage, PanelSettings settings, UndoStack undo)
        {
            if (stage.Theme != null && stage.Theme != Themes.Runtime)
                throw new CallException(ErrorCode.Unsupported, "A Player has no Editor themes. Leave the theme out.");
            return RuntimePanels.Create(settings, settings.themeStyleSheet, keepsSize: true, undo);
        }

        /// <summary>A Player saves no assets.</summary>
        public void ProtectFonts(bool mayGrow, UndoStack undo)
        {
        }

        public string NameOf(Object asset) => asset.name;

        public IOrigins CreateOrigins() => null;

        static CallException NoFiles(string path) =>
            new CallException(ErrorCode.Unsupported, $"A Player cannot load '{path}'. Use one of its live targets, or an Editor.");
    }
}
