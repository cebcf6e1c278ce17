using System.Linq;
using System.Threading.Tasks;

namespace UiHub.Ui
{
    /// <summary>Answers <c>ui.view</c>.</summary>
    internal static class Viewer
    {
        public static async Task<ViewReply> View(UiSession session, ViewRequest request, CallContext call)
        {
            if (request.Want.Pixels)
                Gpu.Require();

            using var logs = new LogCapture();
            using var undo = new UndoStack();
            var staging = await Staging.Open(session, request.Stage, request.Viewports.FirstOrDefault(), forInput: false, call, undo);
            var frames = new FrameBuilder(staging, call);
            var reply = new ViewReply { StateMatches = staging.StateMatches };
            foreach (var viewport in request.Viewports.DefaultIfEmpty())
            {
                call.Cancellation.ThrowIfCancellationRequested();
                using var sizing = new UndoStack();
                if (viewport != null)
                    Resize(staging, viewport, sizing);
                reply.Frames.Add(frames.Build(request.Selector, request.Want, sizing));
            }

            var logged = logs.Lines.Where(line => line.Level != Severity.Info).Select(line => ImportMessages.Read(line.Level, line.Message, request.Stage.Target.Path));
            reply.Diagnostics = ImportMessages.Distinct(staging.Diagnostics.Concat(logged));
            return reply;
        }

        public static void Resize(Staging staging, Viewport viewport, UndoStack undo)
        {
            var surface = (OffscreenSurface)staging.Surface;
            surface.Show(viewport);
            surface.Settle();
            if (viewport.FullHeight && !FullHeight.Grow(surface, undo))
            {
                staging.Diagnostics.Add(new Diagnostic(
                    Severity.Warning, DiagnosticKind.NotModelled, $"The content still does not fit a height of {surface.Size.Height} pixels, so it is cut off there."));
            }
        }
    }
}
