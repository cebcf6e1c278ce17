using System;
using System.Collections.Generic;
using System.Text;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace UiHub.Scenes
{
    /// <summary>As many nodes as one reply holds, and where the next reply starts.</summary>
    internal sealed class NodePage
    {
        public const int MaxNodes = 3000;
        public const int MaxTextLength = 500;

        /// <summary>Reads no further than the first place that does not fit.</summary>
        public NodePage(IEnumerable<Place> places, int? maxNodes)
        {
            if (maxNodes < 1) throw new CallException(ErrorCode.InvalidArgument, $"`maxNodes` must be from 1 to {MaxNodes}.");
            var budget = maxNodes is int count
                ? new ReplyBudget(ReplyBudget.LiftedBytes, Math.Min(count, MaxNodes))
                : new ReplyBudget();
            foreach (var place in places)
            {
                var json = Describe(place);
                if (!budget.TryTake(json))
                {
                    Next = place;
                    break;
                }
                Places.Add(place);
                Nodes.Add(json);
            }
        }

        public List<Place> Places { get; } = new List<Place>();

        public List<JObject> Nodes { get; } = new List<JObject>();

        /// <summary>The first node that was left out, or null.</summary>
        public Place Next { get; }

        public static JObject Describe(Place place)
        {
            var node = place.Node;
            var json = new JObject { ["name"] = node.Name, ["path"] = place.Path, ["active"] = node.Active };
            if (place.Level == 1) json["scene"] = node.Scene;
            if (place.Segment.Index != null) json["id"] = node.Id;
            if (node.Text is string text) json["text"] = Excerpt.Of(text, MaxTextLength);
            json["components"] = new JArray(node.ComponentNames);
            json["childCount"] = place.Children.Count;
            return json;
        }

        /// <summary>Adds the count and, where nodes were left out, a cursor that holds the query.</summary>
        public JObject Finish(JObject reply, object query)
        {
            reply["nodeCount"] = Nodes.Count;
            reply["truncated"] = Next != null;
            if (Next == null) return reply;
            var state = new JArray(Next.Path, Next.Node.Id, Json.ToToken(query));
            reply["cursor"] = Convert.ToBase64String(Encoding.UTF8.GetBytes(state.ToString(Formatting.None)));
            reply["note"] = $"Nodes from {Excerpt.Quote(Next.Path)} on were left out. Pass `cursor` to go on, or narrow the call.";
            return reply;
        }

        /// <summary>Gives the query that a cursor was made for, and the place to go on from.</summary>
        public static (TQuery Query, Place From) Resume<TQuery>(ISceneGraph graph, string cursor)
        {
            string path, id;
            TQuery query;
            try
            {
                var state = (JArray)Json.Parse(Encoding.UTF8.GetString(Convert.FromBase64String(cursor)));
                (path, id, query) = ((string)state[0], (string)state[1], Json.Read<TQuery>((JObject)state[2]));
            }
            catch (Exception error) when (error is FormatException || error is JsonException || error is ArgumentException || error is InvalidCastException)
            {
                throw new CallException(ErrorCode.InvalidArgument, "`cursor` is not one that this task gave. Call again without it.");
            }
            foreach (var place in ScenePaths.ResolveAll(graph, path))
            {
                if (place.Node?.Id == id && !place.IsTop) return (query, place);
            }
            throw new CallException(ErrorCode.StalePath, $"The cursor pointed at {Excerpt.Quote(path)}, which has gone or moved. Call again without `cursor`.");
        }

        /// <summary>The places under a scope in tree order, from its start or from a later place.</summary>
        public static IEnumerable<Place> Walk(Place scope, Place from = null, int deepestLevel = int.MaxValue)
        {
            var first = from ?? (scope.IsTop ? scope.Next(scope, deepestLevel) : scope);
            for (var place = first; place != null; place = place.Next(scope, deepestLevel)) yield return place;
        }
    }
}
