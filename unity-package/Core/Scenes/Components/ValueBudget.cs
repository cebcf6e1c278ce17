using System;
using System.Collections.Generic;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace UiHub.Scenes
{
    /// <summary>Bounds the value of one member, however wide, deep or long it is.</summary>
    internal sealed class ValueBudget
    {
        public const int MaxDepth = 5;
        const int CostOfAValue = 4;

        int left;
        int depth;

        public ValueBudget(int characters) => left = characters;

        /// <summary>Something was left out.</summary>
        public bool Cut { get; private set; }

        public JToken Leaf(object value)
        {
            if (value is string text && text.Length > left)
            {
                Cut = true;
                value = Excerpt.Of(text, Math.Max(left, 1));
            }
            var json = value is string whole ? new JValue(whole) : ValueSerializer.Serialize(value);
            left -= json.ToString(Formatting.None).Length + CostOfAValue;
            return json;
        }

        /// <summary>Each item is read when it is asked for, so those past the budget cost nothing.</summary>
        public JToken List(IEnumerable<Func<JToken>> items, int count) => Nested(() =>
        {
            var list = new JArray();
            foreach (var read in items)
            {
                if (Exhausted()) break;
                list.Add(read());
            }
            if (list.Count < count) list.Add($"… {count - list.Count} more");
            return list;
        });

        public JToken Object(IEnumerable<Member> members) => Nested(() =>
        {
            var json = new JObject();
            foreach (var member in members)
            {
                if (Exhausted())
                {
                    json["…"] = "more";
                    break;
                }
                left -= member.Name.Length;
                json[member.Name] = member.Read(this);
            }
            return json;
        });

        JToken Nested(Func<JToken> read)
        {
            left -= CostOfAValue;
            if (depth == MaxDepth)
            {
                Cut = true;
                return "…";
            }
            depth++;
            var json = read();
            depth--;
            return json;
        }

        bool Exhausted()
        {
            Cut |= left <= 0;
            return left <= 0;
        }
    }
}
