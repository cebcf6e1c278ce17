using System.Collections.Generic;
using System.Linq;

namespace UiHub.Scenes
{
    /// <summary>A node and the way to it. Paths are worked out only when asked for.</summary>
    internal sealed class Place
    {
        /// <summary>
        /// Above this many siblings a path gives the position, since telling whether a name is unique would cost a
        /// look at all of them.
        /// </summary>
        public const int MaxSiblingsCompared = 256;

        IReadOnlyList<ISceneNode> children;
        PathSegment[] childSegments;
        string path;

        Place(Place parent, int index, ISceneNode node)
        {
            Parent = parent;
            Index = index;
            Node = node;
            Level = parent == null ? 0 : parent.Level + 1;
        }

        /// <summary>Null at the top, above the roots.</summary>
        public ISceneNode Node { get; }

        public Place Parent { get; }

        /// <summary>Its position among its siblings.</summary>
        public int Index { get; }

        /// <summary>0 at the top, 1 for a root.</summary>
        public int Level { get; }

        public bool IsTop => Parent == null;

        public IReadOnlyList<ISceneNode> Children => children ??= Node.Children;

        public string Path
        {
            get
            {
                if (path != null) return path;
                var steps = new Stack<string>();
                var known = this;
                for (; known.path == null; known = known.Parent) steps.Push(known.Segment.ToString());
                if (!known.IsTop) steps.Push(known.path);
                return path = string.Join("/", steps);
            }
        }

        public PathSegment Segment => Parent.Children.Count > MaxSiblingsCompared
            ? new PathSegment(Node.Name, Index, byPosition: true)
            : (Parent.childSegments ??= SegmentsOf(Parent.Children))[Index];

        public static Place Top(ISceneGraph graph) => new Place(null, 0, null) { children = graph.Roots(), path = "" };

        /// <summary>Null for a node outside the listed scenes.</summary>
        public static Place Of(ISceneGraph graph, ISceneNode node)
        {
            var ids = new Stack<string>();
            for (; node != null; node = node.Parent) ids.Push(node.Id);
            var place = Top(graph);
            foreach (var id in ids)
            {
                place = place.ChildPlaces().FirstOrDefault(child => child.Node.Id == id);
                if (place == null) return null;
            }
            return place;
        }

        public Place Child(int index) => new Place(this, index, Children[index]);

        public IEnumerable<Place> ChildPlaces() => Enumerable.Range(0, Children.Count).Select(Child);

        /// <summary>The next place in tree order under <paramref name="scope"/>, no deeper than the level, or null.</summary>
        public Place Next(Place scope, int deepestLevel)
        {
            if (Level < deepestLevel && Children.Count > 0) return Child(0);
            for (var place = this; place.Level > scope.Level; place = place.Parent)
            {
                if (place.Index + 1 < place.Parent.Children.Count) return place.Parent.Child(place.Index + 1);
            }
            return null;
        }

        static PathSegment[] SegmentsOf(IReadOnlyList<ISceneNode> siblings)
        {
            var counts = new Dictionary<string, int>();
            var segments = new PathSegment[siblings.Count];
            for (var at = 0; at < segments.Length; at++)
            {
                var name = siblings[at].Name;
                counts.TryGetValue(name, out var earlier);
                counts[name] = earlier + 1;
                segments[at] = new PathSegment(name, earlier);
            }
            return segments.Select(s => s.Name.Length > 0 && counts[s.Name] == 1 ? new PathSegment(s.Name) : s).ToArray();
        }
    }
}
