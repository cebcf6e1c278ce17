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
            var paths = imported.Concat(deleted).Concat(moved).Concat(movedFrom).ToList();
            if (paths.Any(ProjectCatalog.DependsOn))
                ProjectCatalog.Invalidate();
            if (paths.Any(ProjectPaths.IsUiFile))
                UiFilesChanged?.Invoke();
        }
    }
}
