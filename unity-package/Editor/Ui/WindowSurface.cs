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
            UnityInternals.RepaintImmediately.Call(window);

            // The whole view, tab strip and all, so that it does not matter from which corner Unity counts.
            var view = Vector2Int.RoundToInt(Panel.visualTree.layout.size * Scale);
            var pixels = Gpu.Read(view.x, view.y, linear: false, target =>
            {
                using var undo = new UndoStack();
                var grabbed = Gpu.Temporary(new RenderTexture(target.descriptor), undo);
                grabbed.Create();
                UnityInternals.GrabPixels.Call(UnityInternals.WindowHost.Get(window), grabbed, new Rect(0, 0, view.x, view.y));
                Graphics.Blit(grabbed, target, (Material)EditorGUIUtility.LoadRequired(BlitMaterial));
            });
            pixels.MakeOpaque();

            var origin = Vector2Int.RoundToInt(Screen.position * Scale);
            foreach (var tile in crop.Tiles(Gpu.TileSide))
                add(tile, pixels.Crop(tile.Moved(origin.x, origin.y)));
        }

        protected override void Deliver(Event input) => window.SendEvent(input);
    }
}
