using System;
using System.Collections.Generic;
using System.Linq;
using Newtonsoft.Json.Linq;

namespace UiHub
{
    /// <summary>
    /// Writes JSON Schema in the form that every MCP client takes: inlined, one type to a node, items
    /// on every array, and defaults repeated in words for the clients that drop them.
    /// </summary>
    internal sealed class Schema
    {
        /// <summary>Deeper than this, and inside itself, an object's members are not spelled out.</summary>
        public const int MaxDepth = 8;
        public const int MaxNodes = 1000;

        readonly Stack<Type> ancestors = new Stack<Type>();
        int nodes;

        public static JObject AnyObject() => new JObject { ["type"] = "object", ["properties"] = new JObject() };

        /// <exception cref="NotSupportedException">A member cannot be made from JSON, or there are too many.</exception>
        public static JObject Of(Shape shape) => new Schema().Write(shape);

        JObject Write(Shape shape)
        {
            if (++nodes > MaxNodes)
            {
                throw new NotSupportedException($"its parameters have over {MaxNodes} parts; use smaller types");
            }
            if (ancestors.Contains(shape.Type) || (!shape.IsScalar && shape.Kind != ShapeKind.Any && ancestors.Count >= MaxDepth))
            {
                // A list between a type and itself is kept, so that the cut falls on the object.
                if (shape.Kind != ShapeKind.List || ancestors.Count > MaxDepth)
                {
                    return shape.Kind == ShapeKind.List ? new JObject { ["type"] = "array", ["items"] = Typed("object") } : Typed("object");
                }
            }
            ancestors.Push(shape.Type);
            var schema = shape.Kind switch
            {
                // Clients refuse a node with no type, and text is the one that can spell any other.
                ShapeKind.Any => new JObject { ["type"] = "string", ["description"] = "Any JSON value." },
                ShapeKind.Enum when shape.IsFlags => new JObject { ["type"] = "string", ["description"] = $"Any of these, with commas between: {string.Join(", ", shape.EnumNames)}." },
                ShapeKind.Enum => new JObject { ["type"] = "string", ["enum"] = new JArray(shape.EnumNames) },
                ShapeKind.List => new JObject { ["type"] = "array", ["items"] = Write(shape.Items) },
                ShapeKind.Dictionary when shape.Items.Kind == ShapeKind.Any => Typed("object"),
                ShapeKind.Dictionary => new JObject { ["type"] = "object", ["additionalProperties"] = Write(shape.Items) },
                ShapeKind.Object => WriteObject(shape.Members),
                _ => Typed(shape.Kind.ToString().ToLowerInvariant()),
            };
            ancestors.Pop();
            return schema;
        }

        JObject WriteObject(IReadOnlyList<Shape.Member> members)
        {
            var schema = AnyObject();
            foreach (var member in members)
            {
                schema["properties"][member.Name] = WriteMember(member);
            }
            if (members.Any(member => member.Required))
            {
                schema["required"] = new JArray(members.Where(member => member.Required).Select(member => member.Name));
            }
            return schema;
        }

        JObject WriteMember(Shape.Member member)
        {
            var schema = Write(member.Shape);
            var description = Join(member.Description, (string)schema["description"]);
            if (!member.Required && member.Default != null && !IsNotFinite(member.Default))
            {
                schema["default"] = member.Default;
                var text = Json.Write(member.Default);
                description = text is "0" or "0.0" or "false" or "\"\"" or "[]" ? description : Join(description, $"Default: {text}.");
            }
            if (!string.IsNullOrEmpty(description))
            {
                schema["description"] = description;
            }
            return schema;
        }

        static bool IsNotFinite(JToken value) => value.Type == JTokenType.Float && !double.IsFinite((double)value);

        static string Join(string first, string second) =>
            string.IsNullOrEmpty(first) || second == null ? second ?? first : $"{first.TrimEnd('.', ' ')}. {second}";

        static JObject Typed(string type) => new JObject { ["type"] = type };
    }
}
