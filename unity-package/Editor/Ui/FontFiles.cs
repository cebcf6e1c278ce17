using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;
using UnityEngine.TextCore.Text;

namespace UiHub.Ui
{
    /// <summary>A dynamic font asset gains each glyph that is laid out, and Unity would save it. Here the glyphs stay in memory.</summary>
    internal static class FontFiles
    {
        /// <param name="mayGrow">Whether a full atlas may get another page, which Unity at once adds to the font's file.</param>
        /// <param name="undo">Must be disposed within this tick, or it would take the owner's own edits for ours.</param>
        public static void Protect(bool mayGrow, UndoStack undo)
        {
            var pages = Loaded().ToDictionary(font => font, font => font.atlasTextureCount);
            var edited = new HashSet<Object>(pages.Keys.SelectMany(PartsOf).Where(EditorUtility.IsDirty));
            undo.Push(() =>
            {
                foreach (var font in Loaded())
                {
                    // Its file has the new page, so it needs the tables that go with it.
                    if (pages.TryGetValue(font, out var before) && font.atlasTextureCount > before)
                    {
                        EditorUtility.SetDirty(font);
                    }
                    else if (!PartsOf(font).Any(edited.Contains))
                    {
                        foreach (var part in PartsOf(font))
                            EditorUtility.ClearDirty(part);
                    }
                }
            });

            // 2022.3 queues the font here, and marks it as changed in a later frame.
            if (UnityInternals.FontChanged.Exists)
                undo.Change(UnityInternals.FontChanged.Get(null), null, listeners => UnityInternals.FontChanged.Set(null, listeners));
            foreach (var font in pages.Keys.Where(font => !mayGrow && font.isMultiAtlasTexturesEnabled))
                undo.Change(true, false, enabled => font.isMultiAtlasTexturesEnabled = enabled);
        }

        static IEnumerable<FontAsset> Loaded() => Resources.FindObjectsOfTypeAll<FontAsset>()
            .Where(font => font.atlasPopulationMode != AtlasPopulationMode.Static && ProjectFiles.IsAssetPath(AssetDatabase.GetAssetPath(font)));

        static IEnumerable<Object> PartsOf(FontAsset font) => (font.atlasTextures ?? Enumerable.Empty<Object>()).Append(font).Where(part => part != null);
    }
}
