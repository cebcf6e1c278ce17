using System.IO;
using System.Linq;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;
using UnityEditor.UnityLinker;

namespace UiHub
{
    /// <summary>
    /// Keeps code stripping away from this package in a development Player, where messages, arguments and parts of UI Toolkit
    /// are reached by reflection. Unity ignores a link.xml inside a package.
    /// </summary>
    internal sealed class PlayerLinking : IUnityLinkerProcessor
    {
        static readonly string[] Kept = { "UiHub.Core", "UiHub.Runtime", "UnityEngine.UIElementsModule" };

        public int callbackOrder => 0;

        public string GenerateAdditionalLinkXmlFile(BuildReport report, UnityLinkerBuildPipelineData data)
        {
            var development = report != null ? report.summary.options.HasFlag(BuildOptions.Development) : EditorUserBuildSettings.development;
            var entries = Kept.Where(name => development).Select(name => $"<assembly fullname=\"{name}\" ignoreIfMissing=\"1\" preserve=\"all\"/>");
            var path = Path.GetFullPath("Temp/uihub-link.xml");
            File.WriteAllText(path, $"<linker>{string.Concat(entries)}</linker>");
            return path;
        }
    }
}
