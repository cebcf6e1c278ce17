using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace UiHub.Ui
{
    /// <summary>Project-relative paths as Unity spells them, and the limits on reading them.</summary>
    internal static class ProjectPaths
    {
        public const int MaxTextFileBytes = 8 << 20;

        static readonly byte[] PngStart = { 0x89, 0x50, 0x4E, 0x47, 0x0D, 0x0A, 0x1A, 0x0A };
        static readonly byte[] JpegStart = { 0xFF, 0xD8, 0xFF };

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

        /// <summary>The UI files that Unity would import below a folder, named from <paramref name="path"/> on.</summary>
        public static IEnumerable<string> UiFilesIn(string folder, string path) => UiFilesIn(new DirectoryInfo(folder), path, followLinks: true);

        /// <summary>Decodes by the byte order mark, else as UTF-8. Null where the file is missing, locked or too large.</summary>
        public static string TryReadText(string file)
        {
            try
            {
                return new FileInfo(file).Length > MaxTextFileBytes ? null : File.ReadAllText(file);
            }
            catch (Exception error) when (error is IOException || error is UnauthorizedAccessException)
            {
                return null;
            }
        }

        /// <summary>Reads a PNG or JPEG file, judged by its content, without following links out of the root.</summary>
        public static (byte[] Data, string MediaType) ReadImage(string root, string path)
        {
            var file = root;
            foreach (var segment in Confine(path).Split('/'))
            {
                file = Path.Combine(file, segment);
                if ((File.Exists(file) || Directory.Exists(file)) && IsLink(File.GetAttributes(file)))
                    throw new CallException(ErrorCode.OutsideProject, $"'{path}' passes through a link. Copy the image into the project.");
            }

            if (!File.Exists(file))
                throw new CallException(ErrorCode.NotFound, $"The project has no file '{path}'. Check the path and its case.");
            if (new FileInfo(file).Length > Limits.MaxBlobBytes)
                throw new CallException(ErrorCode.TooLarge, $"'{path}' is over {Limits.MaxBlobBytes >> 20} MB. Use a smaller image.");
            var data = File.ReadAllBytes(file);
            if (data.Take(PngStart.Length).SequenceEqual(PngStart))
                return (data, "image/png");
            if (data.Take(JpegStart.Length).SequenceEqual(JpegStart))
                return (data, "image/jpeg");
            throw new CallException(ErrorCode.InvalidArgument, $"'{path}' is not a PNG or JPEG image. If it is a Git LFS pointer, pull the file.");
        }

        static bool IsLink(FileAttributes attributes) => (attributes & FileAttributes.ReparsePoint) != 0;

        // Teams do link shared folders into Assets. Following one link but none inside it rules out loops.
        static IEnumerable<string> UiFilesIn(DirectoryInfo folder, string path, bool followLinks) =>
            folder.EnumerateFileSystemInfos()
                .Where(entry => !entry.Name.StartsWith('.') && !entry.Name.EndsWith('~'))
                .SelectMany(entry => entry switch
                {
                    DirectoryInfo inner when followLinks || !IsLink(inner.Attributes) =>
                        UiFilesIn(inner, $"{path}/{inner.Name}", followLinks && !IsLink(inner.Attributes)),
                    FileInfo file when IsUiFile(file.Name) => new[] { $"{path}/{file.Name}" },
                    _ => Enumerable.Empty<string>(),
                });
    }
}
