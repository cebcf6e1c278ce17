using System;
using System.Linq;
using System.Threading.Tasks;
using Newtonsoft.Json.Linq;
using UiHub.Tools;

namespace UiHub.Scenes
{
    internal sealed class FindParams : PagedParams
    {
        [McpDescription("Part of the object's name, in any case.")]
        public string Name { get; set; }

        [McpDescription("Part of the text that it shows, in any case.")]
        public string Text { get; set; }

        [McpDescription("The short type name of one of its components, such as Button.")]
        public string Component { get; set; }

        [McpDescription("true for active objects only, false for inactive ones only.")]
        public bool? Active { get; set; }
    }

    internal sealed class WaitParams
    {
        [McpDescription("The object to wait for or, with `name`, `text` or `component`, the subtree to look in.")]
        public string Path { get; set; }

        [McpDescription("Part of the object's name, in any case.")]
        public string Name { get; set; }

        [McpDescription("Part of the text that it shows, in any case.")]
        public string Text { get; set; }

        [McpDescription("The short type name of one of its components.")]
        public string Component { get; set; }

        [McpDescription("Wait until no active object matches.")]
        public bool Gone { get; set; }

        [McpDescription("How long to wait, up to 120000.")]
        public int TimeoutMs { get; set; } = 5000;
    }

    /// <summary>The <c>find_objects</c> and <c>wait_for</c> tasks, and finding by text for a click.</summary>
    internal static class SceneSearch
    {
        public const int MaxWaitMs = 120_000;
        static readonly TimeSpan PollInterval = TimeSpan.FromMilliseconds(100);

        public static JObject Find(ISceneGraph graph, FindParams args)
        {
            var (query, from) = args.Cursor == null ? (args, null) : NodePage.Resume<FindParams>(graph, args.Cursor);
            if (!HasFilter(query) && query.Active == null)
            {
                throw new CallException(ErrorCode.InvalidArgument, "Give `name`, `text`, `component` or `active`. scene_traverse lists everything.");
            }
            var places = NodePage.Walk(ScenePaths.Resolve(graph, query.Path), from);
            var page = new NodePage(places.Where(place => Matches(query, place.Node)), args.MaxNodes ?? query.MaxNodes);
            return page.Finish(new JObject { ["nodes"] = new JArray(page.Nodes) }, query);
        }

        /// <summary>Running out of time is an answer, not a failure.</summary>
        public static async Task<JObject> Wait(ISceneGraph graph, WaitParams args, ITicks ticks)
        {
            var filter = new FindParams { Name = args.Name, Text = args.Text, Component = args.Component, Active = true };
            if (!HasFilter(filter) && PathSegment.Parse(args.Path ?? "").Count == 0)
            {
                throw new CallException(ErrorCode.InvalidArgument, "Give `path`, `name`, `text` or `component` to wait for.");
            }
            var timeout = Arguments.Milliseconds("timeoutMs", args.TimeoutMs, MaxWaitMs);
            var start = ticks.Now;
            while (true)
            {
                var scopes = ScenePaths.ResolveAll(graph, args.Path);
                var places = HasFilter(filter) ? scopes.SelectMany(scope => NodePage.Walk(scope)) : scopes;
                var match = places.FirstOrDefault(place => Matches(filter, place.Node));
                var met = (match == null) == args.Gone;
                var waited = ticks.Now - start;
                if (met || waited >= timeout)
                {
                    var reply = new JObject { ["found"] = match != null, ["timedOut"] = !met, ["waitedMs"] = (long)waited.TotalMilliseconds };
                    if (match != null) reply["node"] = NodePage.Describe(match);
                    return reply;
                }
                await ticks.Delay(PollInterval);
            }
        }

        /// <summary>The one active object that shows a text. Whole matches beat partial ones.</summary>
        public static Place ByText(Place scope, string text, int? index)
        {
            var partial = NodePage.Walk(scope).Where(place => place.Node.Active && Contains(place.Node.Text, text)).ToList();
            var whole = partial.FindAll(place => place.Node.Text.Trim().Equals(text, StringComparison.OrdinalIgnoreCase));
            var matches = whole.Count > 0 ? whole : partial;
            if (index == null && matches.Count > 1)
            {
                throw ScenePaths.Ambiguous($"{matches.Count} objects show {Excerpt.Quote(text)}, so give `index` or a path.", matches);
            }
            return matches.ElementAtOrDefault(index ?? 0) ?? throw new CallException(
                ErrorCode.NoMatch,
                matches.Count == 0
                    ? $"No active object shows {Excerpt.Quote(text)}. find_objects lists inactive ones too."
                    : $"`index` must be from 0 to {matches.Count - 1} for {Excerpt.Quote(text)}.");
        }

        static bool HasFilter(FindParams query) => query.Name != null || query.Text != null || query.Component != null;

        static bool Matches(FindParams query, ISceneNode node) =>
            (query.Active == null || node.Active == query.Active)
            && (query.Name == null || Contains(node.Name, query.Name))
            && (query.Text == null || Contains(node.Text, query.Text))
            && (query.Component == null || node.ComponentNames.Contains(query.Component, StringComparer.OrdinalIgnoreCase));

        static bool Contains(string text, string part) => text != null && text.Contains(part, StringComparison.OrdinalIgnoreCase);
    }
}
