using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading.Tasks;
using UnityEditor;
using UnityEngine;
using UnityEngine.Rendering;
using PackageInfo = UnityEditor.PackageManager.PackageInfo;

namespace UiHub.Ui
{
    /// <summary>Finds out, in the user's own Editor, whether the package works there.</summary>
    internal static class SelfTest
    {
        const string ReportFile = "Logs/uihub-self-test.txt";

        public static void Install(Engine engine) => engine.AddTask<NoParameters>(
            "self_test",
            "Checks in this Editor that layout, colour, orientation, input and every internal Unity member work as uihub expects. Returns a report fit for a bug report.",
            Effect.Look,
            async (_, call) => await Run());

        public static async Task<Result> Run()
        {
            var rows = UnityInternals.Expected(Application.unityVersion, inEditor: true).ToList();
            var failures = rows.Where(row => !row.Exists).Select(row => $"FAIL {row.Feature}: there is no {row}").ToList();
            var lines = Surroundings().Append($"{(failures.Count == 0 ? "ok  " : "    ")} {rows.Count - failures.Count} of {rows.Count} internal members found").ToList();
            foreach (var theme in new[] { Themes.EditorDark, Themes.EditorLight, Themes.Runtime })
            {
                foreach (var (name, needsGraphics, run) in new SwatchChecks(theme).All)
                {
                    if (needsGraphics && !Gpu.IsPresent)
                    {
                        lines.Add($"skip {theme}, {name}: there is no graphics device");
                        continue;
                    }
                    try
                    {
                        await run();
                        lines.Add($"ok   {theme}, {name}");
                    }
                    catch (Exception error)
                    {
                        failures.Add($"FAIL {theme}, {name}: {error.Message} ({error.GetType().Name} {error.StackTrace?.Split('\n')[0].Trim()})");
                    }
                }
            }
            return new Result { Passed = failures.Count == 0, Report = string.Join("\n", lines.Concat(failures)) };
        }

        [MenuItem("Window/uihub/Run Self Test")]
        public static async void RunFromMenu()
        {
            var result = await Run();
            var file = Path.Combine(EditorStartup.ProjectFolder, ReportFile);
            Directory.CreateDirectory(Path.GetDirectoryName(file));
            File.WriteAllText(file, result.Report + "\n");
            Debug.unityLogger.Log(result.Passed ? LogType.Log : LogType.Warning, $"uihub: the self test {(result.Passed ? "passed" : "failed")}. This report is also in {ReportFile}.\n{result.Report}");
        }

        static IEnumerable<string> Surroundings() => new[]
        {
            $"uihub {PackageInfo.FindForAssembly(typeof(SelfTest).Assembly)?.version}, Unity {Application.unityVersion}, {SystemInfo.operatingSystem}",
            $"{SystemInfo.graphicsDeviceType} on {SystemInfo.graphicsDeviceName}, textures up to {SystemInfo.maxTextureSize}",
            $"{QualitySettings.activeColorSpace} colour space, {(GraphicsSettings.currentRenderPipeline == null ? "built-in pipeline" : GraphicsSettings.currentRenderPipeline.GetType().Name)}",
            $"{(EditorGUIUtility.isProSkin ? "Dark" : "Light")} skin, {UssValues.Number(EditorGUIUtility.pixelsPerPoint)} pixels per point, {(EditorApplication.isPlaying ? "Play" : "Edit")} Mode",
        };

        internal sealed class Result
        {
            public bool Passed;
            public string Report;
        }
    }
}
