using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;
using UnityEngine;
using UnityEngine.UIElements;

namespace UiHub.Ui
{
    /// <summary>A panel of our own, which runs only while we are in it, on a clock that only we move.</summary>
    internal sealed class OffscreenSurface : Surface
    {
        public const int MaxSide = 65_536;

        // Long enough for a button to drop the active state that a key gives it.
        const int RestMs = 150;

        readonly Func<Viewport, float> scaleAt;
        VisualElement borrowed;
        float scale = 1;
        Rect screen;

        /// <param name="panel">Empty, with its theme on its root.</param>
        /// <param name="scaleAt">Pixels per point on a screen of a given size.</param>
        public OffscreenSurface(IPanel panel, Func<Viewport, float> scaleAt)
        {
            Panel = panel;
            this.scaleAt = scaleAt;
            Host.style.position = Position.Absolute;
            Host.style.left = Host.style.top = 0;
            Host.style.transitionDuration = new List<TimeValue> { 0f };
#if UNITY_6000_0_OR_NEWER
            // A preview has no data source, and each binding would say so in the Console.
            Binding.SetPanelLogLevel(panel, BindingLogLevel.None);
#endif
        }

        /// <summary>Has the viewport's size, whatever part of it the panel shows.</summary>
        public VisualElement Host { get; } = new TemplateContainer { pickingMode = PickingMode.Ignore };

        public override VisualElement Root => borrowed ?? Host;

        public override IPanel Panel { get; }

        public override Rect Screen => screen;

        public override float Scale => scale;

        /// <summary>Until the undo, which must come within this tick, it runs on its own clock and takes no focus from the owner.</summary>
        public void Enter(UndoStack undo)
        {
            Clock.Stop(Panel, resumes: true, undo);

            // A text field switches the input method of the whole process when it gains or loses the focus.
            if (UnityInternals.InputMethod.Exists && UnityInternals.InputMethod.Get(null) is var mode)
                undo.Push(() => UnityInternals.InputMethod.Set(null, mode));
            if (Panel.contextType == ContextType.Player)
                RuntimePanels.LendKeyboard(Panel, undo);
        }

        public void Show(Viewport viewport)
        {
            if (Math.Min(viewport.Width, viewport.Height) < 1 || Math.Max(viewport.Width, viewport.Height) > MaxSide)
                throw new CallException(ErrorCode.InvalidArgument, $"A viewport's sides run from 1 to {MaxSide} pixels, not {viewport.Width}x{viewport.Height}.");
            scale = scaleAt(viewport);
            Panels.SetScale(Panel, scale);
            Resize(viewport.Width, viewport.Height);
            if (Host.panel == null)
                Panel.visualTree.Add(Host);
        }

        /// <summary>Changes the size in pixels and keeps the scale.</summary>
        public void Resize(int width, int height)
        {
            screen = new Rect(0, 0, width / scale, height / scale);
            Host.style.width = screen.width;
            Host.style.height = screen.height;
            LookAt(new PixelRect(0, 0, width, height));
        }

        /// <summary>Moves a live root here until the undo. Its owner sees it detach and attach.</summary>
        public void Borrow(LiveTarget target, UndoStack undo)
        {
            var root = target.Root;
            var (home, parent) = (root.panel, root.hierarchy.parent);
            var index = parent?.hierarchy.IndexOf(root) ?? 0;
            var focused = ElementTree.Walk(root).LastOrDefault(element => PseudoStates.Has(element, Pseudo.Focus));
            var selection = focused as ITextSelection;
            var (cursor, anchor) = selection?.isSelectable == true ? (selection.cursorIndex, selection.selectIndex) : default;
            var inherited = ElementTree.Ancestors(root).Reverse().SelectMany(Sheets.Of);
            Sheets.Replace(Host, inherited.Where(sheet => !target.IsSkin(sheet)), undo);

            undo.Push(() =>
            {
                parent?.hierarchy.Insert(Math.Min(index, parent.hierarchy.childCount), root);
                if (home == null)
                    return;
                Panels.Layout(home);
                focused?.Focus();

                // Regaining the focus selects everything, which its owner's next key would replace.
                selection?.SelectRange(cursor, anchor);
            });

            // Changed only while detached, so that none of it starts a transition.
            root.RemoveFromHierarchy();
            Sheets.Replace(root, Sheets.Of(root).Where(sheet => !target.IsSkin(sheet)), undo);
            target.Unpin(undo);
            undo.Push(root.RemoveFromHierarchy);
            Host.hierarchy.Add(root);
            borrowed = root;
        }

        public override void Draw(PixelRect crop, Color32 background, Action<PixelRect, PixelBuffer> add)
        {
            var whole = new PixelRect(0, 0, Size.Width, Size.Height);
            try
            {
                foreach (var tile in whole.Tiles(Gpu.TileSide).Where(tile => !tile.Intersect(crop).IsEmpty))
                {
                    var piece = tile.Intersect(crop);
                    LookAt(tile);
                    add(piece, Panels.Draw(Panel, tile.Width, tile.Height, background).Crop(piece.Moved(-tile.X, -tile.Y)));
                }
            }
            finally
            {
                LookAt(whole);
                Panels.Layout(Panel);
            }
        }

        public override Task Rest(CallContext call)
        {
            call.Cancellation.ThrowIfCancellationRequested();
            Advance(RestMs);
            Settle();
            return Task.CompletedTask;
        }

        // A panel draws its root's rectangle, so the root is the tile and the host slides under it.
        void LookAt(PixelRect tile)
        {
            Panel.visualTree.style.width = tile.Width / scale;
            Panel.visualTree.style.height = tile.Height / scale;
            Host.style.translate = new Translate(-tile.X / scale, -tile.Y / scale, 0);
        }
    }
}
