using UiHub.Logs;

namespace UiHub.EditLoop
{
    /// <summary>The tasks that may span a script reload. Make one for each load of the scripts.</summary>
    internal sealed class EditLoopTasks
    {
        readonly PlayMode playMode;

        public EditLoopTasks(IEditor editor, LogBuffer logs, ISessionStore store)
        {
            Compilation = new Compilation(editor, logs, store);
            Tests = new TestRuns(editor, store);
            playMode = new PlayMode(editor, logs);
        }

        public Compilation Compilation { get; }

        public TestRuns Tests { get; }

        public void Install(Engine engine)
        {
            engine.AddTask<CompileParams>(
                "compile",
                "Imports changed files, compiles, waits out the reload, and answers with `success` or with errors by file, line and column.",
                Effect.Act,
                async (args, call) => await Compilation.Run(args, call, new CallTicks(call)),
                async (args, call) => await Compilation.Resume(call, new CallTicks(call)));
            engine.AddTask<PlayModeParams>(
                "play_mode",
                "Enters, leaves, pauses or steps Play Mode, and answers once the Editor is in that state.",
                Effect.Act,
                async (args, call) => await playMode.Run(args, call, new CallTicks(call)),
                async (args, call) => await playMode.Resume(args, call, new CallTicks(call)));
            engine.AddTask<RunTestsParams>(
                "run_tests",
                "Runs Test Framework tests and lists the failures. It refuses while a scene has unsaved changes.",
                Effect.Act,
                async (args, call) => await Tests.Run(args, call, new CallTicks(call)),
                async (args, call) => await Tests.Resume(call, new CallTicks(call)));
        }
    }
}
