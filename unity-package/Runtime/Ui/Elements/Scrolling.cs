using System.Linq;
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

        public static void Reveal(VisualElement element)
        {
            var panel = element.panel;
            foreach (var view in ElementTree.Ancestors(element).OfType<ScrollView>().ToList())
            {
                if (!view.contentContainer.Contains(element))
                    continue;
                view.ScrollTo(element);
                Panels.Layout(panel);
            }
        }

        /// <summary>The element's own scroll view, or the nearest one around it, or null.</summary>
        public static ScrollView Nearest(VisualElement element) =>
            (element is BaseVerticalCollectionView ? element.Q<ScrollView>() : null) ?? element.GetFirstOfType<ScrollView>();
    }
}
