using System;
using UnityEditor;
using UnityEngine;
using UnityEngine.UIElements;

namespace UiHub.Ui
{
    /// <summary>A window where it is. Pixels and input go through its native view, so IMGUI takes part.</summary>
    internal sealed class WindowSurface : Surface
    {
        // Turns a view's pixels the right way up on the graphics APIs that need it.
        const string BlitMaterial = "SceneView/BlitSceneViewCapture.mat";

        readonly EditorWindow window;

        public WindowSurface(EditorWindow window)
        {
            this.window = window;
        }

        public override VisualElement Root => window == null ? null : window.rootVisualElement;

        public override IPanel Panel => Root.panel;

        public override Rect Screen => Root.worldBound;

        public override void Draw(PixelRect crop, Color32 background, Action<PixelRect, PixelBuffer> add)
        {
            var pixels = ViewGrab.Whole(Scale, Grab);
            var origin = Vector2Int.RoundToInt(Screen.position * Scale);
            foreach (var tile in crop.Tiles(Gpu.TileSide))
                add(tile, pixels.Crop(tile.Moved(origin.x, origin.y)));
        }

        protected override void Deliver(Event input) => window.SendEvent(input);

        // The whole view, tab strip and all, so that it does not matter from which corner Unity counts.
        PixelBuffer Grab(float unitsPerPoint)
        {
            var points = Panel.visualTree.layout.size;
            var size = Vector2Int.RoundToInt(points * Scale);
            using var undo = new UndoStack();
            var grabbed = Gpu.NewTarget(size.x, size.y, linear: false, undo);

            // Twice, since a grab may give the frame before the last. Nothing of ours is drawn before it, as it reads what they leave.
            UnityInternals.RepaintImmediately.Call(window);
            UnityInternals.RepaintImmediately.Call(window);
            UnityInternals.GrabPixels.Call(UnityInternals.WindowHost.Get(window), grabbed, new Rect(Vector2.zero, Vector2Int.RoundToInt(points * unitsPerPoint)));
            return Gpu.Read(size.x, size.y, linear: false, target => Graphics.Blit(grabbed, target, (Material)EditorGUIUtility.LoadRequired(BlitMaterial)));
        }
    }
}
