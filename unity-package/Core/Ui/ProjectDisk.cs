using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace UiHub.Ui
{
    /// <summary>Reads a project's files and folders, within limits.</summary>
    internal static class ProjectDisk
    {
        public const int MaxTextFileBytes = 8 << 20;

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
            foreach (var segment in ProjectPaths.Confine(path).Split('/'))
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
            return (data, Picture.MediaTypeOf(data)
                ?? throw new CallException(ErrorCode.InvalidArgument, $"'{path}' is not a PNG or JPEG image. If it is a Git LFS pointer, pull the file."));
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
