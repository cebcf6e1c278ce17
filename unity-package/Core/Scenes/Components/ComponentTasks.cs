using System;
using System.Collections.Generic;
using System.Linq;
using Newtonsoft.Json.Linq;
using UiHub.Tools;

namespace UiHub.Scenes
{
    internal class ComponentParams : ObjectParams
    {
        [McpDescription("A short type name such as Image, or GameObject for the object's own name, active, tag and layer.")]
        public string Component { get; set; }

        [McpDescription("Which of several components of that type, from 0.")]
        public int? Index { get; set; }
    }

    internal sealed class ViewComponentParams : ComponentParams
    {
        [McpDescription("Show this member alone, with more room for its value.")]
        public string Member { get; set; }

        [McpDescription("Include private fields that are not serialized.")]
        public bool IncludePrivate { get; set; }
    }

    internal sealed class SetComponentParams : ComponentParams
    {
        [McpDescription("New values by member name. A struct may be partial ({\"x\": 1}); a reference is {\"path\": ...}, {\"asset\": ...} or null.", Required = true)]
        public JObject Values { get; set; }
    }

    /// <summary>The <c>view_component</c> and <c>set_component</c> tasks.</summary>
    internal static class ComponentTasks
    {
        public const int MemberCharacters = 1500;
        public const int LoneMemberCharacters = 7000;

        public static JObject View(SceneHost host, ViewComponentParams args)
        {
            var place = ScenePaths.ResolveObject(host.Graph, args.Path, args.Id);
            var all = host.ComponentsOf(place.Node);
            var components = args.Component == null ? all : Named(place, all, args);
            bool Wanted(Member member) => args.Member == null || MemberNames.Same(member.Name, args.Member);

            var includePrivate = args.IncludePrivate || args.Member != null;
            var reader = new Reader(args.Member == null ? MemberCharacters : LoneMemberCharacters);
            var views = components.Select(component => reader.Read(component, includePrivate, Wanted)).ToList();
            if (args.Member != null && views.RemoveAll(view => !view["members"].HasValues && view["omitted"] == null) == components.Count)
            {
                throw MemberNames.Unknown(args.Component ?? Excerpt.Quote(place.Path), args.Member, components.SelectMany(each => each.Members(false)).Select(each => each.Name));
            }

            var reply = NodePage.Describe(place);
            reply["id"] = place.Node.Id;
            reply["components"] = new JArray(views);
            reply["truncated"] = reader.Cut;
            if (reader.Cut) reply["note"] = "Some members were shortened or left out. Ask for one `component`, or one `member`.";
            return reply;
        }

        public static JObject Set(SceneHost host, SetComponentParams args)
        {
            if (args.Component == null || args.Values.Count == 0)
            {
                throw new CallException(ErrorCode.InvalidArgument, "Give `component`, and at least one member in `values`. view_component lists them.");
            }
            var place = ScenePaths.ResolveObject(host.Graph, args.Path, args.Id);
            var matches = Named(place, host.ComponentsOf(place.Node), args);
            if (matches.Count > 1)
            {
                throw new CallException(ErrorCode.AmbiguousPath, $"{Excerpt.Quote(place.Path)} has {matches.Count} {args.Component} components. Give `index`, from 0.");
            }

            matches[0].Set(args.Values);
            var now = new Reader(MemberCharacters).Read(matches[0], true, member => args.Values.Properties().Any(set => MemberNames.Same(set.Name, member.Name)));
            return new JObject { ["path"] = ScenePaths.PathOf(host.Graph, place.Node), ["component"] = now["type"], ["values"] = now["members"] };
        }

        static IReadOnlyList<IComponent> Named(Place place, IReadOnlyList<IComponent> all, ComponentParams args)
        {
            var matches = all.Where(each => each.TypeName.Equals(args.Component, StringComparison.OrdinalIgnoreCase)).ToList();
            if (matches.Count == 0)
            {
                var known = string.Join(", ", all.Select(each => each.TypeName).Distinct());
                throw new CallException(ErrorCode.NotFound, $"{Excerpt.Quote(place.Path)} has no {Excerpt.Quote(args.Component)} component. It has: {known}.");
            }
            return args.Index is int index ? new[] { matches[Arguments.InRange("index", index, 0, matches.Count - 1)] } : (IReadOnlyList<IComponent>)matches;
        }

        /// <summary>Reads components into one reply's budget.</summary>
        sealed class Reader
        {
            readonly ReplyBudget room = new ReplyBudget();
            readonly int memberCharacters;
            bool full;

            public Reader(int memberCharacters) => this.memberCharacters = memberCharacters;

            public bool Cut { get; private set; }

            public JObject Read(IComponent component, bool includePrivate, Func<Member, bool> wanted)
            {
                var members = new JObject();
                var omitted = 0;
                foreach (var member in component.Members(includePrivate).Where(wanted))
                {
                    var value = full ? null : ValueOf(member, component.HoldsSecret);
                    full = full || !room.TryTake(new JArray(member.Name, value));
                    if (full) omitted++;
                    else members[member.Name] = value;
                }
                Cut |= omitted > 0;
                var view = new JObject { ["type"] = component.TypeName, ["members"] = members };
                if (omitted > 0) view["omitted"] = omitted;
                return view;
            }

            JToken ValueOf(Member member, bool secret)
            {
                var budget = new ValueBudget(memberCharacters);
                try
                {
                    var value = member.Read(budget);
                    Cut |= budget.Cut;
                    var mayHoldText = member.Name.Contains("text", StringComparison.OrdinalIgnoreCase) && value.Type == JTokenType.String;
                    return secret && mayHoldText ? Excerpt.Redacted : value;
                }
                catch (Exception error)
                {
                    return $"(unreadable: {Excerpt.Of((error.InnerException ?? error).Message, 200)})";
                }
            }
        }
    }
}
