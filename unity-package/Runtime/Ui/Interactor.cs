using System.Threading.Tasks;

namespace UiHub.Ui
{
    /// <summary>Answers <c>ui.interact</c>.</summary>
    internal static class Interactor
    {
        // Enough for a hover to show as a change.
        static readonly Want Looks = new Want { Styles = { "color", "background-color", "opacity" } };

        public static async Task<InteractReply> Interact(UiSession session, InteractRequest request, CallContext call)
        {
            using var logs = new LogCapture();
            using var undo = new UndoStack();
            var staging = await Staging.Open(session, request.Stage, request.Viewport, forInput: true, call, undo);
            if (staging.Surface is OffscreenSurface)
                Viewer.Resize(staging, request.Viewport, undo);

            var frames = new FrameBuilder(staging, call);
            var runner = new StepRunner(staging, frames, call);
            var reply = new InteractReply { Before = frames.Build(null, Looks, undo), Logs = logs.Lines };
            foreach (var step in request.Steps)
            {
                call.ReportProgress(reply.Steps.Count, request.Steps.Count, step.Action);
                var outcome = await runner.Run(step);
                reply.Steps.Add(outcome);
                if (outcome.Error != null)
                    break;
            }

            reply.After = staging.Surface.IsGone ? Closed(reply.Before, staging) : frames.Build(null, Looks, undo);
            reply.Diagnostics = ImportMessages.Distinct(staging.Diagnostics);
            return reply;
        }

        // Closing is a fine thing for a click to do, so it is a change and not a failure.
        static Frame Closed(Frame before, Staging staging)
        {
            staging.Diagnostics.Add(new Diagnostic(Severity.Info, DiagnosticKind.Other, "The target is now closed or hidden."));
            var root = new Node { Ref = before.Nodes[0].Ref, Type = before.Nodes[0].Type, Undisplayed = true };
            return new Frame { Width = before.Width, Height = before.Height, Scale = before.Scale, Nodes = { root } };
        }
    }
}
