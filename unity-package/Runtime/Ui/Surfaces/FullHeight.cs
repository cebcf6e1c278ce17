using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.UIElements;

namespace UiHub.Ui
{
    /// <summary>Makes a surface as tall as its content, with its vertical scroll views unrolled.</summary>
    internal static class FullHeight
    {
        // Each round can uncover more: a nested scroll view, or a row that had been shrunk.
        const int MaxRounds = 8;
        const float Tolerance = 0.5f;

        /// <summary>False where the content outgrows the limit, or grows with the viewport.</summary>
        public static bool Grow(OffscreenSurface surface, UndoStack undo)
        {
            var width = surface.Size.Width;
            var tallest = (int)Math.Min(OffscreenSurface.MaxSide, Limits.MaxCapturePixels / width);
            var unrolled = new HashSet<VisualElement>();
            for (var round = 0; round < MaxRounds; round++)
            {
                var changed = Unroll(surface, tallest / surface.Scale, unrolled, undo);
                var needed = Mathf.CeilToInt(Math.Max(NaturalHeight(surface), Bottom(surface, unrolled)) * surface.Scale - Tolerance);
                var height = surface.Size.Height;
                surface.Resize(width, Math.Max(height, Math.Min(needed, tallest)));
                surface.Settle();
                if (needed > tallest)
                    return false;
                if (!changed && needed <= height)
                    return true;
            }
            return false;
        }

        static bool Unroll(Surface surface, float limit, HashSet<VisualElement> unrolled, UndoStack undo)
        {
            var changed = false;
            foreach (var view in ElementTree.Walk(surface.Root).OfType<ScrollView>().Where(ElementTree.IsDisplayed).Reverse().ToList())
            {
                var hidden = view.contentContainer.layout.height - view.contentViewport.layout.height;
                if (view.mode == ScrollViewMode.Horizontal || !(hidden > Tolerance))
                    continue;

                // A list's height is set on the list, which holds the scroll view.
                foreach (var box in view.hierarchy.parent is BaseVerticalCollectionView list ? new VisualElement[] { view, list } : new VisualElement[] { view })
                {
                    var style = box.style;
                    undo.Push(() => Sheets.Rematch(box));
                    undo.Change(style.maxHeight, StyleKeyword.None, value => style.maxHeight = value);
                    undo.Change(style.minHeight, Math.Min(limit + 1, box.layout.height + hidden), value => style.minHeight = value);
                }
                unrolled.UnionWith(ElementTree.Ancestors(view));
                changed = true;
                surface.Settle();
            }
            return changed;
        }

        // What the content takes when nothing squeezes it.
        static float NaturalHeight(OffscreenSurface surface)
        {
            var style = surface.Host.style;
            using var undo = new UndoStack();
            undo.Push(surface.Settle);
            undo.Change(style.minHeight, surface.Screen.height, value => style.minHeight = value);
            undo.Change(style.height, StyleKeyword.Auto, value => style.height = value);
            surface.Advance(0);
            return surface.Host.layout.height;
        }

        // The lowest edge that would be seen if the viewport, and what holds an unrolled view, did not end.
        static float Bottom(Surface surface, HashSet<VisualElement> unrolled)
        {
            // A drawer that waits below the screen would move down with every pixel added.
            bool IsParked(VisualElement element) => element.worldBound.yMin >= surface.Screen.height - Tolerance
                && (element.resolvedStyle.position == Position.Absolute || element.resolvedStyle.translate.y > 0);
            bool Counts(VisualElement element) => element.resolvedStyle.display != DisplayStyle.None && !IsParked(element);
            bool Opens(VisualElement element) => Counts(element) && (element == surface.Root || unrolled.Contains(element) || !Controls.Clips(element));

            return ElementTree.Walk(surface.Root, Opens)
                .Where(element => Counts(element) && element.visible)
                .Select(element => element.worldBound.yMax)
                .Where(float.IsFinite)
                .DefaultIfEmpty()
                .Max();
        }
    }
}
