using System;
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine.UIElements;

namespace UiHub.Ui
{
    /// <summary>The catalog of the asset database, built when it is first asked for after a change.</summary>
    internal static class ProjectCatalog
    {
        static Catalog catalog;

        public static Catalog Current
        {
            get
            {
                // Unity ignores files whose names start with a dot, so no import announces this one.
                var previews = ProjectFiles.Read(Catalog.PreviewFileName, text => text);
                if (catalog == null || catalog.PreviewFile != previews)
                    catalog = Build(previews);
                return catalog;
            }
        }

        public static bool DependsOn(string path) => ProjectPaths.IsUiFile(path) || ProjectPaths.HasExtension(path, ".asset", ".unity", ".prefab", ".cs");

        public static void Invalidate() => catalog = null;

        static Catalog Build(string previews)
        {
            var paths = AssetDatabase.GetAllAssetPaths().Where(path => ProjectFiles.IsAssetPath(path) && DependsOn(path)).OrderBy(path => path, StringComparer.Ordinal).ToList();
            var built = new Catalog
            {
                PreviewFile = previews,
                Documents = paths.Where(ProjectPaths.IsDocument).Select(DocumentAt).Where(facts => facts != null).ToList(),
                Stylesheets = paths.Where(ProjectPaths.IsSheet).ToList(),
                PanelSettings = AssetDatabase.FindAssets("t:" + nameof(PanelSettings)).Select(AssetDatabase.GUIDToAssetPath).Distinct().Select(SettingsAt).ToList(),
            };

            if (built.Documents.Any(document => !document.InPackage))
            {
                var settings = new HashSet<string>(built.PanelSettings.Select(facts => facts.Path));
                var own = paths.Where(ProjectFiles.IsOwn).ToList();
                built.AddUsers(own, new[] { ".cs" }, path => ProjectFiles.Read(path, ScriptMentions.In));
                built.AddUsers(own, new[] { ".unity", ".prefab" }, path =>
                    AssetDatabase.GetDependencies(path, false).Where(used => ProjectPaths.IsUiFile(used) || settings.Contains(used)).OrderBy(used => used, StringComparer.Ordinal).ToList());
            }
            return built.Seal();
        }

        static DocumentFacts DocumentAt(string path)
        {
            var facts = ProjectFiles.Uxml(path)?.Facts(AssetDatabase.GUIDToAssetPath);
            if (facts != null)
                facts.InPackage = !ProjectFiles.IsOwn(path);
            return facts;
        }

        static PanelSettingsFacts SettingsAt(string path) => new PanelSettingsFacts
        {
            Path = path,
            Theme = AssetDatabase.GetDependencies(path, false).FirstOrDefault(used => ProjectPaths.HasExtension(used, ".tss")),
        };
    }
}
