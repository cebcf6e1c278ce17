using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace UiHub.Ui
{
    /// <summary>Reads a project's files and folders, within limits.</summary>
    internal static class ProjectDisk
    {
        // Limit: a UXML, USS, preview or data file. It is not read, so a document is not listed and a sheet's rules
        // have no lines.
        public const int MaxTextFileBytes = 8 << 20;
        const int HeadChars = 1024;

        static readonly string[] ContentExtensions = { ".json", ".arb", ".csv", ".tsv", ".properties", ".po", ".asset", ".uxml" };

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

        /// <summary>The start of a file. Empty where it is missing or locked.</summary>
        public static string HeadOf(string file)
        {
            try
            {
                using var reader = new StreamReader(file);
                var head = new char[HeadChars];
                return new string(head, 0, reader.ReadBlock(head, 0, head.Length));
            }
            catch (Exception error) when (error is IOException || error is UnauthorizedAccessException)
            {
                return "";
            }
        }

        /// <summary>Reads a PNG or JPEG file, judged by its content.</summary>
        public static (byte[] Data, string MediaType) ReadImage(string root, string path)
        {
            var data = Read(root, path, Limits.MaxBlobBytes);
            return (data, Picture.MediaTypeOf(data)
                ?? throw new CallException(ErrorCode.InvalidArgument, $"'{path}' is not a PNG or JPEG image. If it is a Git LFS pointer, pull the file."));
        }

        /// <summary>Reads a file of data or texts that is not hidden.</summary>
        public static byte[] ReadContent(string root, string path)
        {
            if (!ProjectPaths.HasExtension(path, ContentExtensions) || path.Split('/').Any(segment => segment.StartsWith('.')))
                throw new CallException(ErrorCode.InvalidArgument, $"'{path}' is hidden, or is none of {string.Join(", ", ContentExtensions)}.");
            return Read(root, path, MaxTextFileBytes);
        }

        // It follows no links, which could lead out of the root.
        static byte[] Read(string root, string path, long maxBytes)
        {
            var file = root;
            foreach (var segment in ProjectPaths.Confine(path).Split('/'))
            {
                file = Path.Combine(file, segment);
                if ((File.Exists(file) || Directory.Exists(file)) && IsLink(File.GetAttributes(file)))
                    throw new CallException(ErrorCode.OutsideProject, $"'{path}' passes through a link. Copy the file into the project.");
            }

            if (!File.Exists(file))
                throw new CallException(ErrorCode.NotFound, $"The project has no file '{path}'. Check the path and its case.");
            if (new FileInfo(file).Length > maxBytes)
                throw new CallException(ErrorCode.TooLarge, $"'{path}' is over {maxBytes >> 20} MB. Use a smaller file.");
            return File.ReadAllBytes(file);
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
                    FileInfo file when ProjectPaths.IsUiFile(file.Name) => new[] { $"{path}/{file.Name}" },
                    _ => Enumerable.Empty<string>(),
                });
    }
}
