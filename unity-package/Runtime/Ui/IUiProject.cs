using System.Collections.Generic;
using UnityEngine;
using UnityEngine.UIElements;

namespace UiHub.Ui
{
    /// <summary>What the Editor knows and a Player does not: files, themes and windows.</summary>
    internal interface IUiProject
    {
        Catalog Catalog { get; }

        IEnumerable<LiveTarget> LiveTargets();

        /// <summary>Fails with <c>not_found</c>, or <c>unsupported</c> where there are no files.</summary>
        Object Load(string path, System.Type type);

        /// <summary>Says what is wrong with a UI file and those that it uses. Those that were saved since are imported, or else named.</summary>
        IEnumerable<Diagnostic> Refresh(string path, bool mayImport);

        /// <summary>The version changes with the document's UXML and that of its templates.</summary>
        (VisualTreeAsset Asset, string Version) LoadDocument(string path, bool mayImport, List<Diagnostic> diagnostics);

        /// <summary>Null where there is no USS compiler. The caller destroys the sheet.</summary>
        StyleSheet Compile(string uss);

        /// <summary>An empty surface in the stage's theme, or else in that of these settings, or else in the Editor's skin.</summary>
        OffscreenSurface CreateSurface(Stage stage, PanelSettings settings, UndoStack undo);

        /// <summary>Until the undo, which must come within this tick, keeps the glyphs that are drawn out of the project's font files.</summary>
        void ProtectFonts(bool mayGrow, UndoStack undo);

        /// <summary>An asset's path, or else its name.</summary>
        string NameOf(Object asset);

        /// <summary>For one tree. Null where files and rules are not known.</summary>
        IOrigins CreateOrigins();
    }

    /// <summary>Where one tree's elements and their styles were written.</summary>
    internal interface IOrigins
    {
        /// <summary>False where this Unity lacks what <see cref="MatchedRules"/> needs.</summary>
        bool KnowsRules { get; }

        /// <summary>Null for an element that no document declares. Ask in tree order.</summary>
        UxmlPlace Place(VisualElement element, UxmlPlace outer);

        /// <summary>Weakest first. A rule is the same object each time.</summary>
        IEnumerable<Rule> MatchedRules(VisualElement element);
    }
}
