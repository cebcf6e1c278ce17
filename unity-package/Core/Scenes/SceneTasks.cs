using System;
using System.Collections.Generic;
using System.Threading.Tasks;
using Newtonsoft.Json.Linq;
using UiHub.Logs;

namespace UiHub.Scenes
{
    /// <summary>What an Editor, a Player or a test supplies to the scene tasks.</summary>
    internal sealed class SceneHost
    {
        public ISceneGraph Graph;
        public Func<ISceneNode, IReadOnlyList<IComponent>> ComponentsOf;
        public IGameLoop Loop;
        public IScreen Screen;
        public LogBuffer Logs;

        /// <summary>Null without uGUI.</summary>
        public IUserInterface UserInterface;

        /// <summary>Null without the Input System.</summary>
        public IInputDevices Devices;

        /// <summary>A warning to put beside the logs, such as that scripts do not compile, or null.</summary>
        public Func<string> LogWarning = () => null;
    }

    /// <summary>The tasks that the Editor and a development Player share.</summary>
    internal static class SceneTasks
    {
        public static void Install(Engine engine, SceneHost host)
        {
            Look<TraverseParams>(
                "scene_traverse",
                "Lists the objects of the loaded scenes with their paths, components and live text. Flat by default; nested with `depth`.",
                args => SceneTraversal.Run(host.Graph, args));
            Look<FindParams>("find_objects", "Finds objects by name, text or component, inactive ones included.", args => SceneSearch.Find(host.Graph, args));
            Look<ViewComponentParams>("view_component", "Shows the members of an object's components, changing nothing.", args => ComponentTasks.View(host, args));
            Look<ReadLogsParams>(
                "read_logs",
                "Reads the console, across script reloads: the newest lines, or those after a cursor.",
                args =>
                {
                    Secrets.Shared.Search(SearchScope.Everywhere);
                    return LogReader.Read(host.Logs, args, host.LogWarning());
                });
            engine.AddTask<WaitParams>(
                "wait_for",
                "Waits until an active object matches, or until none does. Running out of time gives `timedOut`, not an error.",
                Effect.Look,
                async (args, call) => await SceneSearch.Wait(host.Graph, args, new CallTicks(call)));
            engine.AddTask<ScreenshotParams>(
                "screenshot",
                "Captures the game's screen with its overlay UI. Divide a point of the picture by `scale` for tap_screen.",
                Effect.Look,
                async (args, call) => await Screenshot.Take(host.Screen, args, call));

            Act<SetComponentParams>(
                "set_component",
                "Sets members of one component. In the Editor it is one Undo step, and nothing is saved.",
                (args, input) => Task.FromResult(ComponentTasks.Set(host, args)));
            Act<ClickParams>(
                "ui_click",
                "Clicks a uGUI control, by path or by its text, as a user would. A covered or disabled one is an error.",
                (args, input) => input.Click(args));
            Act<InputTextParams>("input_text", "Clicks a uGUI or TextMeshPro input field and types into it.", (args, input) => input.InputText(args));
            Act<SendKeyParams>("send_key", "Presses a key: in the focused field, on the selected control, or on an Input System keyboard.", (args, input) => input.SendKey(args));
            Act<PointParams>("tap_screen", "Taps a point of the screen, whatever is there.", (args, input) => input.Tap(args));
            Act<SwipeParams>("swipe", "Presses at a point or on an object, moves by `dx` and `dy`, and lets go.", (args, input) => input.Swipe(args));
            Act<LongPressParams>("long_press", "Presses at a point or on an object for a while.", (args, input) => input.LongPress(args));

            void Look<TParams>(string name, string description, Func<TParams, JObject> run) =>
                engine.AddTask<TParams>(name, description, Effect.Look, (args, call) => Task.FromResult<object>(run(args)));

            // Unity logs what a handler throws, so without the logs a broken button would look like a success.
            void Act<TParams>(string name, string description, Func<TParams, SceneInput, Task<JObject>> run) =>
                engine.AddTask<TParams>(name, description, Effect.Act, async (args, call) =>
                {
                    var mark = host.Logs.Mark;
                    var reply = await run(args, new SceneInput(host, new CallTicks(call)));
                    return LogReader.WithProblems(reply, host.Logs, mark);
                });
        }
    }
}
