using System;
using System.Linq;
using UnityEngine.UIElements;

namespace UiHub.Ui
{
    /// <summary>A split view that lacks room shrinks its fixed pane for good.</summary>
    internal static class SplitViews
    {
        /// <summary>Returns what gives each fixed pane below the root the size that it has now.</summary>
        public static Action Remember(VisualElement root)
        {
            var sizes = ElementTree.Walk(root).OfType<TwoPaneSplitView>()
                .Where(view => view.fixedPane != null)
                .Select(view => (Style: view.fixedPane.style, Width: view.fixedPane.style.width, Height: view.fixedPane.style.height))
                .ToList();
            return () =>
            {
                foreach (var (style, width, height) in sizes)
                    (style.width, style.height) = (width, height);
            };
        }
    }
}
