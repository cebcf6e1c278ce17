using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;
using UnityEngine;
using UnityEngine.UIElements;

namespace UiHub.Ui
{
    /// <summary>A target, laid out and dressed. An undo stack takes all of it back.</summary>
    internal sealed class Staging
    {
        Action restoreSplitViews;

        Staging(IUiProject project, Stage stage, bool mayAct)
        {
            MayAct = mayAct;
            Project = project;
            Stage = stage;
        }

        public IUiProject Project { get; }

        public Stage Stage { get; }

        public bool MayAct { get; }

        public Surface Surface { get; private set; }

        public ElementRefs Refs { get; private set; }

        public TemporaryStyles TemporaryStyles { get; } = new TemporaryStyles();

        public List<int> StateMatches { get; } = new List<int>();

        public List<Diagnostic> Diagnostics { get; } = new List<Diagnostic>();

        public Color32 Background => new Color32((byte)Stage.Background[0], (byte)Stage.Background[1], (byte)Stage.Background[2], (byte)Stage.Background[3]);

        /// <summary>
        /// Once this returns an offscreen surface, the visit must end without yielding. So must the undo, unless the panel is
        /// unlisted: Unity would otherwise tick and draw it, and a borrowed window would be seen empty.
        /// </summary>
        /// <param name="visit">Takes back what the whole process shares: the clock, the keyboard and the fonts' protection.</param>
        public static async Task<Staging> Open(UiSession session, Stage stage, Viewport viewport, bool forInput, CallContext call, UndoStack undo, UndoStack visit)
        {
            if (stage?.Target == null || stage.Background.Length != 4)
                throw new CallException(ErrorCode.InvalidArgument, "The stage needs a target, and a background of four numbers.");
            if (stage.Catalog != null)
                session.Project.Catalog.Confirm(stage.Catalog);

            var staging = new Staging(session.Project, stage, call.MayAct);
            foreach (var path in stage.Stylesheets.Append(stage.ThemeSheet).Append(stage.PanelSettings).Where(path => path != null))
                staging.Diagnostics.AddRange(session.Project.Refresh(path, call.MayAct));
            if (stage.Target.IsLive)
            {
                var target = session.Find(stage.Target.Id);
                var isAsItIs = viewport == null && !stage.SetsTheme;
                await target.Prepare(forInput ? Purpose.Input : isAsItIs ? Purpose.ViewAsItIs : Purpose.ViewElsewhere, call, undo);
                staging.Refs = session.RefsOf(target);
                staging.OpenLive(target, viewport, forInput, undo);
            }
            else
            {
                staging.OpenDocument(session, viewport, undo, visit);
            }
            staging.Dress(forInput, undo, visit);
            return staging;
        }

        /// <summary>Lays it out at another size, as if it had never had this one.</summary>
        public void Show(Viewport viewport)
        {
            restoreSplitViews?.Invoke();
            ((OffscreenSurface)Surface).Show(viewport);
        }

        public ElementTree Snapshot() => new ElementTree(Surface.Root, Refs);

        void OpenDocument(UiSession session, Viewport viewport, UndoStack undo, UndoStack visit)
        {
            if (viewport == null)
                throw new CallException(ErrorCode.InvalidArgument, "A document has no size of its own. Give a viewport.");
            var (asset, version) = Project.LoadDocument(Stage.Target.Path, MayAct, Diagnostics);
            var surface = Project.CreateSurface(Stage, null, undo);
            Surface = surface;
            surface.Enter(visit);
            Refs = session.RefsOf(Stage.Target.Path, version);
            asset.CloneTree(surface.Root);

            // While still in a visit, since losing the focus switches the input method of the whole process.
            undo.Push(() => surface.Panel.focusController.focusedElement?.Blur());

            // Numbered before any layout, so that refs hold across sizes and themes.
            Snapshot();
            surface.Show(viewport);
        }

        void OpenLive(LiveTarget target, Viewport viewport, bool forInput, UndoStack undo)
        {
            var root = target.Root;
            if (root == null || (forInput && root.panel == null))
                throw new CallException(ErrorCode.StaleTarget, "The target has just been closed or hidden. Call ui_list_targets.");
            if (root.hierarchy.childCount == 0)
                Diagnostics.Add(new Diagnostic(Severity.Info, DiagnosticKind.NotModelled, "This target has no elements. What it draws with IMGUI shows only in a screenshot at its own size."));
            if (forInput)
            {
                Surface = target.InPlace();
                return;
            }

            if (MayAct)
            {
                Scrolling.Remember(root, undo);
                restoreSplitViews = SplitViews.Remember(root);
                undo.Push(restoreSplitViews);
            }
            if (target.IsOnScreen && viewport == null && !Stage.SetsTheme)
            {
                Surface = target.InPlace();
                return;
            }
            if (!MayAct)
                throw target.OutOfSight();

            var size = viewport ?? target.OwnSize;
            var surface = Project.CreateSurface(Stage, target.Settings, undo);
            Surface = surface;
            surface.Borrow(target, undo);
            surface.Enter(undo);
            surface.Show(size);
        }

        void Dress(bool forInput, UndoStack undo, UndoStack visit)
        {
            var sheets = Stage.Stylesheets.Select(path => (StyleSheet)Project.Load(path, typeof(StyleSheet))).ToList();
            var dressed = sheets.Count > 0 || Stage.State.Count > 0 || Stage.TextScale > 1;
            if (!dressed && Surface is not OffscreenSurface)
            {
                Panels.Layout(Surface.Panel);
                return;
            }

            // Input to a live target takes many ticks, and its glyphs are the target's own.
            if (!forInput || Surface is OffscreenSurface)
                Project.ProtectFonts(mayGrow: MayAct, visit);
            Surface.StopClock(visit);

            // Taking the dressing off starts transitions of its own.
            undo.Push(Surface.FinishTransitions);
            if (sheets.Count > 0)
                Sheets.Replace(Surface.Root, sheets.Concat(Sheets.Of(Surface.Root)), undo);
            if (Surface is OffscreenSurface)
                Panels.ApplyViewData(Surface.Panel);
            Surface.Settle();

            var applier = new StateApplier(this, undo);
            foreach (var change in Stage.State)
                StateMatches.Add(applier.Apply(change));
            if (Stage.TextScale is float scale && scale > 1)
                applier.LengthenTexts(scale);
            if (Stage.TimeMs is double time)
                Surface.FreezeAfter(time);
            Surface.Settle();
        }
    }
}
