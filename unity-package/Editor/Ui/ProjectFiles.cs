using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEditor.PackageManager;
using PackageInfo = UnityEditor.PackageManager.PackageInfo;

namespace UiHub.Ui
{
    /// <summary>The files behind asset paths, each parsed once for as long as it is unchanged.</summary>
    internal static class ProjectFiles
    {
        static readonly Dictionary<string, (DateTime Saved, object Parsed)> Parsed = new Dictionary<string, (DateTime, object)>();
        static readonly Dictionary<string, PackageSource?> Sources = new Dictionary<string, PackageSource?>();

        /// <summary>False for built-in assets, and for objects that are no assets.</summary>
        public static bool IsAssetPath(string path) => path != null && (path.StartsWith("Assets/", StringComparison.Ordinal) || IsInPackages(path));

        /// <summary>Whether it is in Assets or in an embedded package, and not in a dependency.</summary>
        public static bool IsOwn(string path) => IsInPackages(path) ? SourceOf(path) == PackageSource.Embedded : IsAssetPath(path);

        /// <summary>The project's own files, and those of packages that it takes from a folder on this disk.</summary>
        public static bool IsEditable(string path) => IsInPackages(path) ? IsEditable(SourceOf(path)) : IsAssetPath(path);

        public static IEnumerable<PackageInfo> EditablePackages() => PackageInfo.GetAllRegisteredPackages().Where(package => IsEditable(package.source));

        public static bool IsInPackages(string path) => path.StartsWith("Packages/", StringComparison.Ordinal);

        /// <summary><c>Packages/NAME</c>, of a path that starts so.</summary>
        public static string PackageRoot(string path) => "Packages/" + path.Split('/')[1];

        /// <summary>Absolute. A package's files may lie anywhere.</summary>
        public static string OnDisk(string path) => Path.Combine(EditorStartup.ProjectFolder, IsInPackages(path) ? FileUtil.GetPhysicalPath(path) : path);

        public static DateTime SavedAt(string path) => File.GetLastWriteTimeUtc(OnDisk(path));

        public static UxmlFile Uxml(string path) => Read(path, text => new UxmlFile(path, text));

        public static UssText Uss(string path) => Read(path, text => new UssText(text));

        /// <summary>Null where the file cannot be read. A path is always parsed the same way.</summary>
        public static T Read<T>(string path, Func<string, T> parse) where T : class
        {
            var saved = SavedAt(path);
            if (!Parsed.TryGetValue(path, out var known) || known.Saved != saved || known.Parsed == null)
                Parsed[path] = known = (saved, ProjectDisk.TryReadText(OnDisk(path)) is string text ? parse(text) : null);
            return known.Parsed as T;
        }

        static bool IsEditable(PackageSource? source) => source is PackageSource.Embedded or PackageSource.Local;

        static PackageSource? SourceOf(string path)
        {
            var package = PackageRoot(path);
            if (!Sources.TryGetValue(package, out var source))
                Sources[package] = source = PackageInfo.FindForAssetPath(package + "/package.json")?.source;
            return source;
        }
    }
}
