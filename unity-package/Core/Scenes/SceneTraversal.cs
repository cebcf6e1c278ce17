using System;
using System.Collections.Generic;
using Newtonsoft.Json.Linq;
using UiHub.Tools;

namespace UiHub.Scenes
{
    internal class PagedParams
    {
        [McpDescription("Where to start. Empty means all loaded scenes.")]
        public string Path { get; set; }

        [McpDescription("Return up to this many nodes (3000 at most), lifting the default size budget of 24 KB.")]
        public int? MaxNodes { get; set; }

        [McpDescription("From a truncated reply: go on where it stopped, with the same query.")]
        public string Cursor { get; set; }
    }

    internal sealed class TraverseParams : PagedParams
    {
        [McpDescription("How many levels to include, counting the start. Giving it makes the reply nested.")]
        public int? Depth { get; set; }

        [McpDescription("true for a flat `nodes` list, false for a nested `node`.")]
        public bool? Flat { get; set; }
    }

    /// <summary>The <c>scene_traverse</c> task.</summary>
    internal static class SceneTraversal
    {
        /// <summary>Each level costs two of the 128 that common JSON readers allow.</summary>
        public const int MaxNestedDepth = 48;

        public static JObject Run(ISceneGraph graph, TraverseParams args)
        {
            var (query, from) = args.Cursor == null ? (args, null) : NodePage.Resume<TraverseParams>(graph, args.Cursor);
            if (query.Depth < 1) throw new CallException(ErrorCode.InvalidArgument, "`depth` must be 1 or more. Leave it out for every level.");

            var flat = query.Flat ?? query.Depth == null;
            var scope = ScenePaths.Resolve(graph, query.Path);
            var above = Math.Max(scope.Level - 1, 0);
            var asked = Math.Min(query.Depth ?? int.MaxValue, int.MaxValue - above);
            var depth = flat ? asked : Math.Min(asked, MaxNestedDepth);
            var page = new NodePage(NodePage.Walk(scope, from, above + depth), args.MaxNodes ?? query.MaxNodes);

            var reply = new JObject { ["path"] = scope.Path };
            if (query.Depth != null) reply["depth"] = query.Depth;
            reply["scene"] = scope.IsTop ? graph.ActiveScene : scope.Node.Scene;
            if (scope.IsTop) reply["scenes"] = new JArray(graph.SceneNames);
            if (flat) reply["nodes"] = new JArray(page.Nodes);
            else reply["node"] = Nest(scope, page);
            page.Finish(reply, query);

            if (depth < asked && page.Places.Exists(place => place.Level == above + depth && place.Children.Count > 0))
            {
                reply["truncated"] = true;
                reply["note"] = $"{reply["note"]} A nested reply stops at {MaxNestedDepth} levels. Pass `flat: true` for deeper ones.".TrimStart();
            }
            return reply;
        }

        /// <summary>Ancestors that an earlier page described are repeated by name alone.</summary>
        static JObject Nest(Place scope, NodePage page)
        {
            var built = new Dictionary<Place, JObject>();
            var root = scope.IsTop ? new JObject { ["name"] = "", ["path"] = "", ["childCount"] = scope.Children.Count } : null;
            for (var at = 0; at < page.Nodes.Count; at++) Attach(page.Places[at], page.Nodes[at]);
            return root;

            JObject Attach(Place place, JObject json)
            {
                if (place.Level <= scope.Level) return built[place] = root ??= json;
                if (!built.TryGetValue(place.Parent, out var parent))
                {
                    parent = Attach(place.Parent, new JObject { ["name"] = place.Parent.Node?.Name, ["continued"] = true });
                }
                if (parent["children"] == null) parent["children"] = new JArray();
                ((JArray)parent["children"]).Add(json);
                return built[place] = json;
            }
        }
    }
}
