using System.Collections.Generic;
using System.Linq;

namespace UiHub.Scenes
{
    /// <summary>Turns paths into places, and never guesses.</summary>
    internal static class ScenePaths
    {
        public static Place Resolve(ISceneGraph graph, string path)
        {
            var place = Place.Top(graph);
            foreach (var segment in PathSegment.Parse(path ?? ""))
            {
                var matches = Matches(place, segment).Take(Excerpt.MaxListed + 1).ToList();
                if (matches.Count == 0) throw Stale(path, place, segment);
                if (matches.Count > 1) throw Ambiguous($"Several objects have the path {Excerpt.Quote(path)}.", matches);
                place = matches[0];
            }
            return place;
        }

        /// <summary>Resolves a path that must name an object. With an id, it must still be that object.</summary>
        public static Place ResolveObject(ISceneGraph graph, string path, string id = null)
        {
            var place = Resolve(graph, path);
            if (place.IsTop)
            {
                throw new CallException(ErrorCode.InvalidArgument, "`path` must name an object. Get one from scene_traverse or find_objects.");
            }
            if (id != null && place.Node.Id != id)
            {
                throw new CallException(ErrorCode.StalePath, $"{Excerpt.Quote(path)} now names another object than {Excerpt.Quote(id)}. Find it again with find_objects.");
            }
            return place;
        }

        /// <summary>Every place that the path could mean: none where it is stale, several where it is ambiguous.</summary>
        public static IEnumerable<Place> ResolveAll(ISceneGraph graph, string path)
        {
            var places = new List<Place> { Place.Top(graph) };
            foreach (var segment in PathSegment.Parse(path ?? "")) places = places.SelectMany(place => Matches(place, segment)).ToList();
            return places;
        }

        /// <summary>Names a node in a message.</summary>
        public static string Describe(ISceneGraph graph, ISceneNode node) => Excerpt.Quote(PathOf(graph, node));

        /// <summary>Falls back on the name, for an object outside the listed scenes.</summary>
        public static string PathOf(ISceneGraph graph, ISceneNode node) => Place.Of(graph, node)?.Path ?? node.Name;

        public static CallException Ambiguous(string problem, IReadOnlyList<Place> candidates)
        {
            var names = candidates.Select(place => Excerpt.Quote(place.Path) + (place.Level == 1 ? $" (scene {place.Node.Scene})" : ""));
            return new CallException(ErrorCode.AmbiguousPath, $"{problem} Use one of: {Excerpt.List(names)}.");
        }

        static IEnumerable<Place> Matches(Place parent, PathSegment segment)
        {
            var candidates = !segment.ByPosition ? parent.ChildPlaces()
                : segment.Index < parent.Children.Count ? new[] { parent.Child(segment.Index.Value) }
                : Enumerable.Empty<Place>();
            var named = candidates.Where(child => child.Node.Name == segment.Name);
            return segment.Index is int index && !segment.ByPosition ? named.Skip(index).Take(1) : named;
        }

        static CallException Stale(string path, Place ancestor, PathSegment missing)
        {
            var children = ancestor.Children.Count == 0 ? "none" : Excerpt.List(ancestor.ChildPlaces().Select(child => Excerpt.Quote(child.Segment.ToString())));
            var detail = ancestor.IsTop
                ? $"No scene has the root {Excerpt.Quote(missing.ToString())}. Roots: {children}."
                : $"Its nearest living ancestor is {Excerpt.Quote(ancestor.Path)}, which has no child {Excerpt.Quote(missing.ToString())}. Children: {children}.";
            return new CallException(ErrorCode.StalePath, $"No object has the path {Excerpt.Quote(path)}. {detail} Traverse again from there.");
        }
    }
}
