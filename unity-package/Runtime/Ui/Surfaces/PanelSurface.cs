using System;
using UnityEngine;
using UnityEngine.UIElements;

namespace UiHub.Ui
{
    /// <summary>A scene's panel, where it is. A capture shows all of its documents, and nothing of the scene.</summary>
    internal sealed class PanelSurface : Surface
    {
        // At this density, one pixel of a phone is one density-independent pixel.
        const float HandheldDpi = 160;

        readonly LiveTarget target;

        public PanelSurface(LiveTarget target)
        {
            this.target = target;
        }

        public override VisualElement Root => target.Root;

        public override IPanel Panel => Root.panel;

        public override Rect Screen => Panel.visualTree.worldBound;

        public override float? PixelRatio =>
            Application.isMobilePlatform && UnityEngine.Screen.dpi > 0 ? UnityEngine.Screen.dpi / HandheldDpi : (float?)null;

        public override void Draw(PixelRect crop, Color32 background, Action<PixelRect, PixelBuffer> add)
        {
            var pixels = Panels.Draw(Panel, Size.Width, Size.Height, background);
            foreach (var tile in crop.Tiles(Gpu.TileSide))
                add(tile, pixels.Crop(tile));
        }
    }
}
