using System;
using System.Linq;
using UiHub.EditLoop;
using UiHub.Logs;
using UiHub.Scenes;
using UnityEditor;
using UnityEditor.Compilation;
using UnityEditor.SceneManagement;

namespace UiHub
{
    /// <summary>The Editor's scene tasks and edit loop.</summary>
    internal static class EditorTasks
    {
        static EditLoopTasks editLoop;

        public static SceneHost Scenes
        {
            get
            {
                Listen();
                return UnityScenes.Host;
            }
        }

        public static TestRuns Tests
        {
            get
            {
                Listen();
                return editLoop.Tests;
            }
        }

        /// <summary><paramref name="targetOf"/> gives the id under which the UI Toolkit tools know a window.</summary>
        public static void Install(Engine engine, Func<EditorWindow, string> targetOf)
        {
            SceneTasks.Install(engine, Scenes);
            editLoop.Install(engine);
            WindowOpener.Install(engine, targetOf);
        }

        /// <summary>Starts as early as it can, since what is compiled before it is missed.</summary>
        [InitializeOnLoadMethod]
        static void Listen()
        {
            if (editLoop != null) return;
            var store = new SessionStateStore();
            var logs = new LogBuffer(store);
            Equip(UnityScenes.Host, logs);
            editLoop = new EditLoopTasks(new LiveEditor(), logs, store);
            if (AssetDatabase.IsAssetImportWorkerProcess()) return;

            UnityConsole.Read(console => ConsoleHistory.CatchUp(logs, console));
            UnityLogs.Follow(logs);
            AssemblyReloadEvents.beforeAssemblyReload += () =>
            {
                UnityConsole.Read(console => ConsoleHistory.Mark(logs, console));
                logs.Save(store);
            };
            EditorApplication.playModeStateChanged += BackgroundPlay.OnPlayModeChanged;
            CompilationPipeline.compilationStarted += context => OnEditorCompilation(editLoop.Compilation.OnStarted);
            CompilationPipeline.assemblyCompilationFinished += (assembly, messages) => OnEditorCompilation(() => editLoop.Compilation.OnAssemblyBuilt(
                messages.Where(message => message.type is CompilerMessageType.Error or CompilerMessageType.Warning).Select(NoteOf)));
        }

        // A Player's build compiles too, and no reload follows.
        static void OnEditorCompilation(Action note)
        {
            if (!BuildPipeline.isBuildingPlayer) note();
        }

        static void Equip(SceneHost host, LogBuffer logs)
        {
            host.Logs = logs;
            host.Graph = new UnitySceneGraph(() => PrefabStageUtility.GetCurrentPrefabStage() is PrefabStage stage ? stage.scene : default);
            host.ComponentsOf = new EditorComponents(host.Graph).Of;
            host.Loop = new EditorGameLoop();
            host.Screen = new GameViewScreen();
            host.LogWarning = () => EditorUtility.scriptCompilationFailed ? "Scripts do not compile, so older code is running. Call compile for the errors." : null;
            UnityValues.Register(host.Graph, AssetDatabase.GetAssetPath);
        }

        static CompilerNote NoteOf(CompilerMessage message) => new CompilerNote
        {
            IsError = message.type == CompilerMessageType.Error,
            File = message.file,
            Line = message.line,
            Column = message.column,
            Message = message.message ?? "",
        };
    }
}
