using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine.UIElements;

namespace UiHub.Ui
{
    /// <summary>A target's physical tree at one moment, flat and in paint order.</summary>
    internal sealed class ElementTree : List<TreeEntry>
    {
        public ElementTree(VisualElement root, ElementRefs refs)
        {
            var indices = new Dictionary<VisualElement, int>();
            foreach (var element in OpenMenus(root).Prepend(root).SelectMany(top => Walk(top)))
            {
                if (Count == Limits.MaxFrameNodes)
                {
                    Truncated = true;
                    break;
                }
                var parent = element == root ? -1 : indices.GetValueOrDefault(element.hierarchy.parent);
                indices[element] = Count;
                Add(new TreeEntry(element, parent, refs.Of(element), isDisplayed: element.resolvedStyle.display != DisplayStyle.None && (parent < 0 || this[parent].IsDisplayed)));
            }
        }

        public bool Truncated { get; }

        /// <summary>The root and what is below it, parents first, without entering elements that <paramref name="opens"/> refuses.</summary>
        public static IEnumerable<VisualElement> Walk(VisualElement root, Func<VisualElement, bool> opens = null)
        {
            var pending = new Stack<VisualElement>(new[] { root });
            while (pending.Count > 0)
            {
                var element = pending.Pop();
                yield return element;
                if (opens != null && !opens(element))
                    continue;
                for (var i = element.hierarchy.childCount - 1; i >= 0; i--)
                    pending.Push(element.hierarchy[i]);
            }
        }

        /// <summary>Nearest first.</summary>
        public static IEnumerable<VisualElement> Ancestors(VisualElement element)
        {
            for (var parent = element.hierarchy.parent; parent != null; parent = parent.hierarchy.parent)
                yield return parent;
        }

        public static bool IsDisplayed(VisualElement element) => Ancestors(element).Prepend(element).All(link => link.resolvedStyle.display != DisplayStyle.None);

        public List<int> Match(Selector selector) => SelectorMatcher.Match(selector, this);

        // A runtime dropdown opens its menu on the panel's root, outside the document.
        static IEnumerable<VisualElement> OpenMenus(VisualElement root) =>
            root.panel == null
                ? Enumerable.Empty<VisualElement>()
                : root.panel.visualTree.hierarchy.Children().Where(child => child.ClassListContains(GenericDropdownMenu.ussClassName));
    }

    internal sealed class TreeEntry : ISelectable
    {
        public TreeEntry(VisualElement element, int parent, string reference, bool isDisplayed)
        {
            Element = element;
            Parent = parent;
            Ref = reference;
            IsDisplayed = isDisplayed;
        }

        public VisualElement Element { get; }

        public int Parent { get; }

        public string Ref { get; }

        /// <summary>Neither it nor an ancestor has <c>display: none</c>.</summary>
        public bool IsDisplayed { get; }

        public string TypeName => Controls.TypeName(Element);

        public string Name => Element.name;

        public bool HasClass(string name) => Element.ClassListContains(name);

        public bool Is(Pseudo state) => state == Pseudo.Root ? Parent < 0 : PseudoStates.Has(Element, state);

        public override string ToString() => $"{Controls.Label(Element)} ({Ref})";
    }
}
