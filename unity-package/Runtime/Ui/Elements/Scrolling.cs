using System.Linq;
using UnityEngine;
using UnityEngine.UIElements;

namespace UiHub.Ui
{
    internal static class Scrolling
    {
        /// <summary>Puts every scroll view below the root back where it is now, on undo.</summary>
        public static void Remember(VisualElement root, UndoStack undo)
        {
            var offsets = ElementTree.Walk(root).OfType<ScrollView>().Select(view => (View: view, Offset: view.scrollOffset)).ToList();
            undo.Push(() =>
            {
                if (root.panel != null)
                    Panels.Layout(root.panel);
                foreach (var (view, offset) in offsets.Where(saved => saved.View.scrollOffset != saved.Offset))
                    view.scrollOffset = offset;
            });
        }

        /// <summary>Avoids <c>ScrollTo</c>, which before 6000.3.18 repeats itself on later ticks and so takes back any scrolling since.</summary>
        public static void Reveal(VisualElement element)
        {
            var panel = element.panel;
            foreach (var view in ElementTree.Ancestors(element).OfType<ScrollView>().ToList())
            {
                if (!view.contentContainer.Contains(element))
                    continue;
                var bounds = view.contentViewport.WorldToLocal(element.worldBound);
                var room = view.contentViewport.layout.size;
                By(view, ScrollDistance.ToShow(bounds.xMin, bounds.xMax, room.x), ScrollDistance.ToShow(bounds.yMin, bounds.yMax, room.y));
                Panels.Layout(panel);
            }
        }

        /// <summary>Leaves an axis alone where the content fits. Unity would take a negative offset there, and push the content away.</summary>
        public static void By(ScrollView view, float dx, float dy) =>
            view.scrollOffset += new Vector2(view.horizontalScroller.highValue > 0 ? dx : 0, view.verticalScroller.highValue > 0 ? dy : 0);

        /// <summary>The element's own scroll view, or the nearest one around it, or null.</summary>
        public static ScrollView Nearest(VisualElement element) =>
            (element is BaseVerticalCollectionView ? element.Q<ScrollView>() : null) ?? element.GetFirstOfType<ScrollView>();
    }
}
