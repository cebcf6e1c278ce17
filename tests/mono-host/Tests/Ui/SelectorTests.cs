using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using NUnit.Framework;
using UiHub.Ui;

namespace UiHub.Tests
{
    static class SelectorTests
    {
        // 0 Root > 1 Box.card > (2 Box > 3 Button#ok.primary:hover, 4 Label), 5 Button#cancel
        static readonly Element[] Tree =
        {
            new Element(-1, "Root"),
            new Element(0, "Box", classes: "card"),
            new Element(1, "Box"),
            new Element(2, "Button", "ok", "primary", Pseudo.Hover),
            new Element(1, "Label"),
            new Element(0, "Button", "cancel"),
        };

        [Test]
        public static void MatchesCompoundsAndCombinators()
        {
            Check.Json("[0,1,2,3,4,5]", Match("[{}]"));
            Check.Json("[3,5]", Match("[{type:'Button'}]"));
            Check.Json("[3]", Match("[{type:'Button',name:'ok',classes:['primary'],pseudo:['hover']}]"));
            Check.Json("[]", Match("[{name:'ok',classes:['primary','other']}]"));
            Check.Json("[]", Match("[{name:'cancel',pseudo:['hover']}]"));
            Check.Json("[3]", Match("[{classes:['card']},{type:'Button'}]"));
            Check.Json("[]", Match("[{classes:['card']},{type:'Button',child:true}]"));
            Check.Json("[2]", Match("[{type:'Box'},{type:'Box'}]"));
        }

        [Test]
        public static void LooksPastTheNearestAncestorThatFits() => Check.Json("[3]", Match("[{type:'Root'},{type:'Box',child:true},{name:'ok'}]"));

        [Test]
        public static void ListsEachMatchOnceInTreeOrder() => Check.Json("[3,4,5]", Match("[{type:'Label'}],[{type:'Button'}],[{name:'ok'}]"));

        [Test]
        public static void MatchesThoseOfSeveralRefsThatStillExist() =>
            Check.Json("[3,5]", SelectorMatcher.Match(new Selector { Refs = new List<string> { "@tag1.cancel", "@tag1.gone", "@tag1.ok" } }, Tree));

        [Test]
        public static void DoesNotBacktrackOnADeepTree()
        {
            var chain = Enumerable.Range(0, 2000).Select(i => new Element(i - 1, "Box")).ToArray();
            var parts = Enumerable.Repeat(new SelectorPart { Type = "Box" }, 30).Prepend(new SelectorPart { Type = "Absent" }).ToList();
            Check.Equal(0, SelectorMatcher.Match(new Selector { Alternatives = new List<List<SelectorPart>> { parts } }, chain).Count);
        }

        [Test]
        public static void FindsARefOrCallsItStale()
        {
            Check.Json("[5]", SelectorMatcher.Match(new Selector { Ref = "@tag1.cancel" }, Tree));
            Check.Fails(ErrorCode.StaleRef, () => SelectorMatcher.Match(new Selector { Ref = "@tag2.cancel" }, Tree));
            Check.Fails(ErrorCode.Unsupported, () => SelectorMatcher.Match(new Selector { Kind = "xpath" }, Tree));
        }

        [Test]
        public static void MarksAncestorsAndSubtreesButNotSiblings() => Check.Json("[true,true,true,true,false,false]", SelectorMatcher.Around(new[] { 2 }, Tree));

        [Test]
        public static void NumbersElementsOnceUnderATagOfTheirIdentity()
        {
            var refs = new ElementRefs("session", "A.uxml");
            var first = refs.Of(Tree[0]);
            Check.True(Regex.IsMatch(first, @"^@[a-z0-9]{4,8}\.0$"), first);
            Check.Equal(first.Replace(".0", ".1"), refs.Of(Tree[1]));
            Check.Equal(first, refs.Of(Tree[0]));
            Check.Equal(first, new ElementRefs("session", "A.uxml").Of(Tree[4]));
            Check.True(first != new ElementRefs("sessionA", ".uxml").Of(Tree[0]));
        }

        [Test]
        public static void AnySelectorMatchesWhatASearchOfEveryAncestorFinds()
        {
            var random = new System.Random(1);
            string AnyType() => random.Next(2) == 0 ? "A" : "B";
            for (var round = 0; round < 500; round++)
            {
                var tree = Enumerable.Range(0, 12).Select(i => new Element(i == 0 ? -1 : random.Next(i / 2, i), AnyType())).ToList();
                var parts = Enumerable.Range(0, random.Next(1, 5)).Select(_ => new SelectorPart { Type = AnyType(), Child = random.Next(2) == 0 }).ToList();

                IEnumerable<int> Above(int i) => tree[i].Parent < 0 ? Enumerable.Empty<int>() : Above(tree[i].Parent).Prepend(tree[i].Parent);
                bool Fits(int i, int part) =>
                    tree[i].TypeName == parts[part].Type && (part == 0 || Above(i).Take(parts[part].Child ? 1 : tree.Count).Any(above => Fits(above, part - 1)));

                var found = SelectorMatcher.Match(new Selector { Alternatives = new List<List<SelectorPart>> { parts } }, tree);
                Check.Json(Json.Write(Enumerable.Range(0, tree.Count).Where(i => Fits(i, parts.Count - 1))), found);
            }
        }

        static List<int> Match(string alternatives) => SelectorMatcher.Match(Json.Read<Selector>($"{{kind:'query',alternatives:[{alternatives}]}}"), Tree);

        sealed class Element : ISelectable
        {
            readonly string classes;
            readonly Pseudo? state;

            public Element(int parent, string type, string name = "", string classes = "", Pseudo? state = null)
            {
                (Parent, TypeName, Name, this.classes, this.state) = (parent, type, name, classes, state);
            }

            public int Parent { get; }

            public string Ref => "@tag1." + Name;

            public string TypeName { get; }

            public string Name { get; }

            public bool HasClass(string name) => classes == name;

            public bool Is(Pseudo wanted) => state == wanted;
        }
    }
}
