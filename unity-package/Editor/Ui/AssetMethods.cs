using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading.Tasks;

namespace UiHub.Ui
{
    /// <summary>Answers <c>ui.reload</c> and <c>ui.readImage</c>.</summary>
    internal static class AssetMethods
    {
        static readonly string[] ImagesAndFonts = { ".png", ".jpg", ".jpeg", ".psd", ".tga", ".svg", ".ttf", ".otf" };

        public static void Install(Engine engine)
        {
            // The hub sends it as a call that acts wherever its caller may.
            engine.AddMethod<ReloadRequest>("ui.reload", _ => Effect.Look, (request, call) => Task.FromResult<object>(Reload(request, call.Effect)));
            engine.AddMethod<ReadImageRequest>("ui.readImage", _ => Effect.Look, (request, call) =>
            {
                ReadImage(request.Path, call);
                return Task.FromResult(new object());
            });
        }

        public static bool CanImport(string path) => ProjectPaths.IsUiFile(path) || ProjectPaths.HasExtension(path, ImagesAndFonts);

        /// <summary>Importing writes <c>.meta</c> files and rebuilds running UI, so a call that only looks leaves it out.</summary>
        public static ReloadReply Reload(ReloadRequest request, Effect effect)
        {
            var named = request.Paths.Select(ProjectPaths.Confine).ToList();
            var paths = named.DefaultIfEmpty("").SelectMany(FilesAt).Distinct().OrderBy(path => path, System.StringComparer.Ordinal).ToList();
            var diagnostics = effect == Effect.Act ? Imports.Reload(paths, named) : Imports.Check(paths);

            // Building runs the constructors of custom controls, so only for files that were asked for by name.
            diagnostics.AddRange(named.Where(ProjectPaths.IsDocument).SelectMany(Imports.TryBuilding));
            return new ReloadReply { Paths = paths, Diagnostics = ImportMessages.Distinct(diagnostics), Catalog = ProjectCatalog.Current };
        }

        public static void ReadImage(string path, CallContext call)
        {
            path = ProjectPaths.Confine(path);
            var root = ProjectFiles.IsInPackages(path) ? ProjectFiles.PackageRoot(path) : "";
            var (data, mediaType) = ProjectDisk.ReadImage(ProjectFiles.OnDisk(root), path.Substring(root.Length).TrimStart('/'));
            call.AddPicture(data, mediaType);
        }

        // From the disk, so that files which Unity has not seen yet are found.
        static IEnumerable<string> FilesAt(string path)
        {
            if (path == "")
                return FilesAt("Assets").Concat(FilesAt("Packages"));
            if (path == "Packages")
                return ProjectFiles.EditablePackages().SelectMany(package => ProjectDisk.UiFilesIn(package.resolvedPath, package.assetPath));
            if (path == Catalog.PreviewFileName)
                return Enumerable.Empty<string>();
            if (path != "Assets" && !ProjectFiles.IsAssetPath(path))
                throw new CallException(ErrorCode.OutsideProject, $"Unity imports only what is in Assets or Packages, not '{path}'.");

            var file = ProjectFiles.OnDisk(path);
            if (Directory.Exists(file))
                return ProjectDisk.UiFilesIn(file, path);
            if (!File.Exists(file))
                throw new CallException(ErrorCode.NotFound, $"The project has no file or folder '{path}'. Check the path and its case.");
            if (!CanImport(path))
                throw new CallException(ErrorCode.InvalidArgument, $"'{path}' is no UXML, USS, TSS, image or font. For scripts, run the compile task.");
            return new[] { path };
        }
    }
}
