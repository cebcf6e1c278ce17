using System.Collections.Generic;
using System.Threading.Tasks;

namespace UiHub.Ui
{
    /// <summary>A window, panel or document that takes input from call to call. Between visits, a document's panel is out of Unity's reach.</summary>
    internal sealed class OpenTarget : IOpenTarget
    {
        readonly Staging staging;

        OpenTarget(Staging staging)
        {
            this.staging = staging;
        }

        public bool IsClosed => staging.Surface.IsGone;

        public bool IsInert => false;

        public List<int> StateMatches => staging.StateMatches;

        public static async Task<IOpenTarget> Open(UiSession session, Stage stage, Viewport viewport, CallContext call, UndoStack undo)
        {
            if (stage.Target.IsLive && (viewport != null || stage.SetsTheme))
                throw new CallException(ErrorCode.Unsupported, "A live target takes input at its own size and in its own theme. Leave those out, or use its UXML file.");

            var lasting = new UndoStack();
            using var visit = new UndoStack();
            try
            {
                var staging = await Staging.Open(session, stage, viewport, forInput: true, call, lasting, visit);
                if (staging.Surface is OffscreenSurface)
                {
                    Viewer.Resize(staging, viewport, lasting);
                    Panels.Unlist(staging.Surface.Panel, lasting);
                }
                var target = new OpenTarget(staging);
                undo.Push(() =>
                {
                    using var last = target.Visit();
                    lasting.Dispose();
                });
                return target;
            }
            catch
            {
                lasting.Dispose();
                throw;
            }
        }

        public List<Diagnostic> TakeDiagnostics()
        {
            var taken = ImportMessages.Distinct(staging.Diagnostics);
            staging.Diagnostics.Clear();
            return taken;
        }

        public Task<Frame> Describe(List<string> styles, CallContext call) => Task.FromResult(Build(null, new Want { Styles = styles }, call));

        public Task<ViewReply> View(ViewRequest request, CallContext call)
        {
            if (IsClosed)
                throw Target.Stale(staging.Stage.Target.Id);
            return Task.FromResult(new ViewReply { Frames = { Build(request.Selector, request.Want, call) }, Diagnostics = TakeDiagnostics() });
        }

        public Task Elapse(long milliseconds, CallContext call)
        {
            using var visit = Visit();
            staging.Surface.Advance(milliseconds);
            return Task.CompletedTask;
        }

        /// <summary>Offscreen nothing yields, so the visit ends within this tick.</summary>
        public async Task Deliver(UiInput input, CallContext call)
        {
            using var visit = Visit();
            await new ElementInput(staging, call).Deliver(input);
        }

        Frame Build(Selector selector, Want want, CallContext call)
        {
            using var visit = Visit();
            Panels.Layout(staging.Surface.Panel);
            return new FrameBuilder(staging, call).Build(selector, want, visit);
        }

        UndoStack Visit()
        {
            var visit = new UndoStack();
            if (staging.Surface is not OffscreenSurface offscreen)
                return visit;
            try
            {
                staging.Project.ProtectFonts(mayGrow: staging.MayAct, visit);
                offscreen.Enter(visit);
                return visit;
            }
            catch
            {
                visit.Dispose();
                throw;
            }
        }
    }
}
