using System.Collections.Generic;
using System.Linq;

namespace UiHub.Ui
{
    /// <summary>An element as a selector sees it, in a list that has each parent before its children.</summary>
    internal interface ISelectable
    {
        /// <summary>The index of its physical parent, or -1.</summary>
        int Parent { get; }

        string Ref { get; }

        string TypeName { get; }

        string Name { get; }

        bool HasClass(string name);

        bool Is(Pseudo state);
    }

    internal static class SelectorMatcher
    {
        /// <summary>The indices of the matches, in tree order.</summary>
        public static List<int> Match(Selector selector, IReadOnlyList<ISelectable> elements)
        {
            var indices = Enumerable.Range(0, elements.Count);
            if (selector.Ref != null)
            {
                var found = indices.Where(i => elements[i].Ref == selector.Ref).Take(1).ToList();
                return found.Count == 1 ? found : throw new CallException(
                    ErrorCode.StaleRef, $"The element {selector.Ref} is gone, or its document has changed. Call ui_inspect for fresh refs.");
            }

            if (selector.Refs != null)
            {
                var wanted = new HashSet<string>(selector.Refs);
                return indices.Where(i => wanted.Contains(elements[i].Ref)).ToList();
            }

            if (selector.Alternatives == null)
                throw new CallException(ErrorCode.Unsupported, $"This package does not know selectors of kind '{selector.Kind}'. Update it.");
            var alternatives = selector.Alternatives.Where(parts => parts.Count > 0).Select(parts => Match(parts, elements)).ToList();
            return indices.Where(i => alternatives.Any(matched => matched[i])).ToList();
        }

        /// <summary>Marks the matches, their ancestors and their subtrees.</summary>
        public static bool[] Around(IEnumerable<int> matches, IReadOnlyList<ISelectable> elements)
        {
            var marked = new bool[elements.Count];
            foreach (var match in matches)
                marked[match] = true;
            for (var i = 0; i < marked.Length; i++)
                marked[i] |= elements[i].Parent >= 0 && marked[elements[i].Parent];
            for (var i = marked.Length - 1; i >= 0; i--)
            {
                if (marked[i] && elements[i].Parent >= 0)
                    marked[elements[i].Parent] = true;
            }
            return marked;
        }

        // One pass over the tree for each part, so that no selector can cause backtracking.
        static bool[] Match(List<SelectorPart> parts, IReadOnlyList<ISelectable> elements)
        {
            bool[] previous = null;
            foreach (var part in parts)
            {
                var matched = new bool[elements.Count];
                var placed = new bool[elements.Count];
                for (var i = 0; i < elements.Count; i++)
                {
                    var parent = elements[i].Parent;
                    placed[i] = previous == null || (parent >= 0 && (previous[parent] || (!part.Child && placed[parent])));
                    matched[i] = placed[i] && Fits(part, elements[i]);
                }
                previous = matched;
            }
            return previous;
        }

        static bool Fits(SelectorPart part, ISelectable element) =>
            (part.Type == null || part.Type == element.TypeName)
            && (part.Name == null || part.Name == element.Name)
            && part.Classes.All(element.HasClass)
            && part.Pseudo.All(element.Is);
    }
}
