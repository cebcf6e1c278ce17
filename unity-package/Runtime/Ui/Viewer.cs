using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;
using UnityEngine.UIElements;

namespace UiHub.Ui
{
    /// <summary>Answers <c>ui.view</c>.</summary>
    internal static class Viewer
    {
        public const int MaxElementsCheckedForVariables = 5000;

        public static async Task<ViewReply> View(UiSession session, ViewRequest request, CallContext call)
        {
            if (request.Want.Pixels)
                Gpu.Require();

            using var logs = new LogCapture();
            using var undo = new UndoStack();
            var staging = await Staging.Open(session, request.Stage, request.Viewports.FirstOrDefault(), forInput: false, call, undo, visit: undo);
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

            if (!request.Stage.Target.IsLive || request.Want.Styles.Count > 0)
                staging.Diagnostics.AddRange(UndefinedVariables(staging));

            // An import's messages are known already, and with their right file.
            var logged = logs.Problems(request.Stage.Target.Path).Where(problem => !staging.Diagnostics.Any(known => known.Message == problem.Message));
            reply.Diagnostics = ImportMessages.Distinct(staging.Diagnostics.Concat(logged));
            return reply;
        }

        public static void Resize(Staging staging, Viewport viewport, UndoStack undo)
        {
            var surface = (OffscreenSurface)staging.Surface;
            staging.Show(viewport);
            surface.Settle();
            if (viewport.FullHeight && !FullHeight.Grow(surface, undo))
            {
                staging.Diagnostics.Add(new Diagnostic(
                    Severity.Warning, DiagnosticKind.NotModelled, $"The content still does not fit a height of {surface.Size.Height} pixels, so it is cut off there."));
            }
        }

        // One for each declaration, with the first element that it affects.
        static IEnumerable<Diagnostic> UndefinedVariables(Staging staging)
        {
            var found = new Dictionary<(string, int?, string), Diagnostic>();
            var origins = staging.Project.CreateOrigins();
            if (origins?.KnowsRules != true)
                return found.Values;

            var root = staging.Surface.Root;
            var scopes = new Dictionary<VisualElement, VariableScope>();
            foreach (var element in ElementTree.Ancestors(root).Reverse().Concat(ElementTree.Walk(root).Take(MaxElementsCheckedForVariables)))
            {
                var outer = element.hierarchy.parent == null ? null : scopes[element.hierarchy.parent];
                var scope = scopes[element] = new VariableScope(outer, origins.MatchedRules(element).ToList());
                foreach (var problem in scope.Undefined().Where(problem => found.TryAdd((problem.File, problem.Line, problem.Message), problem)))
                    problem.Ref = element == root || root.Contains(element) ? staging.Refs.Of(element) : null;
            }
            return found.Values;
        }
    }
}
