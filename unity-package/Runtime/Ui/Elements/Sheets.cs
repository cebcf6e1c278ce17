using System.Collections.Generic;
using System.Linq;
using UnityEngine.UIElements;

namespace UiHub.Ui
{
    internal static class Sheets
    {
        public static List<StyleSheet> Of(VisualElement element) =>
            Enumerable.Range(0, element.styleSheets.count).Select(i => element.styleSheets[i]).Where(sheet => sheet != null).ToList();

        /// <summary>Replaces them all, since order decides ties and 2022.3 can only append.</summary>
        public static void Replace(VisualElement element, IEnumerable<StyleSheet> sheets, UndoStack undo) =>
            undo.Change(Of(element), sheets.ToList(), list =>
            {
                element.styleSheets.Clear();
                foreach (var sheet in list.Where(sheet => sheet != null))
                    element.styleSheets.Add(sheet);
            });

        /// <summary>Needed after a style is cleared from C#, which falls back to the sheets and forgets the UXML's inline value.</summary>
        public static void Rematch(VisualElement element)
        {
            element.AddToClassList(TemporaryStyles.Marker);
            element.RemoveFromClassList(TemporaryStyles.Marker);
        }
    }
}
