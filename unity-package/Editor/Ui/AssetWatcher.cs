using System;
using System.Linq;
using UnityEditor;

namespace UiHub.Ui
{
    /// <summary>Hears of finished imports. It takes part in none, so adding the package reimports nothing.</summary>
    internal sealed class AssetWatcher : AssetPostprocessor
    {
        public static event Action UiFilesChanged;

        static void OnPostprocessAllAssets(string[] imported, string[] deleted, string[] moved, string[] movedFrom)
        {
            foreach (var path in imported.Concat(moved).Where(AssetMethods.CanImport))
                Imports.NoteImported(path);
            var paths = imported.Concat(deleted).Concat(moved).Concat(movedFrom).ToList();
            if (paths.Any(ProjectCatalog.DependsOn))
                ProjectCatalog.Invalidate();
            if (paths.Any(ProjectPaths.IsUiFile))
                UiFilesChanged?.Invoke();
        }
    }
}
