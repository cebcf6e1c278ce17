using System;
using System.Collections.Generic;
using System.Linq;

namespace UiHub.Ui
{
    /// <summary>Project-relative paths as Unity spells them.</summary>
    internal static class ProjectPaths
    {
        /// <summary>With <c>/</c> and without <c>.</c> or <c>..</c>. The project's own folder is the empty path.</summary>
        public static string Confine(string path) => TryConfine(path) ?? throw new CallException(
            ErrorCode.OutsideProject, $"'{path}' is not inside the project. Give a relative path such as Assets/UI/Menu.uxml.");

        /// <summary>Null for a path that is absolute or climbs out.</summary>
        public static string TryConfine(string path)
        {
            // A colon starts a drive or an NTFS stream.
            if (path == null || path.StartsWith('/') || path.StartsWith('\\')
                || path.Any(c => c == ':' || char.IsControl(c)))
                return null;

            var kept = new List<string>();
            foreach (var segment in path.Split('/', '\\').Where(segment => segment != "" && segment != "."))
            {
                if (segment == ".." && kept.Count > 0)
                    kept.RemoveAt(kept.Count - 1);
                else if (segment.Trim('.', ' ') == "") // Windows reads ".. " as "..".
                    return null;
                else
                    kept.Add(segment);
            }
            return string.Join("/", kept);
        }

        public static bool HasExtension(string path, params string[] extensions) =>
            extensions.Any(extension => path.EndsWith(extension, StringComparison.OrdinalIgnoreCase));

        public static bool IsSheet(string path) => HasExtension(path, ".uss", ".tss");

        public static bool IsDocument(string path) => HasExtension(path, ".uxml");

        public static bool IsUiFile(string path) => IsSheet(path) || IsDocument(path);
    }
}
