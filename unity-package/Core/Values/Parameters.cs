using System;
using System.Globalization;
using System.Linq;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace UiHub
{
    /// <summary>A task's parameter type: its schema, and the way from a caller's arguments to an instance.</summary>
    internal sealed class Parameters
    {
        const int MaxQuotedLength = 60;

        readonly Shape root;
        readonly Naming naming;

        /// <exception cref="NotSupportedException">The type cannot be made from a JSON object.</exception>
        public Parameters(Type type, Naming naming)
        {
            this.naming = naming;
            root = new Shape(type, naming);
            if (root.Kind != ShapeKind.Object && root.Kind != ShapeKind.Dictionary)
            {
                throw new NotSupportedException($"its parameter is a {type.Name}; wrap that in a class with a property for each argument");
            }
            InputSchema = Schema.Of(root);
        }

        public JObject InputSchema { get; }

        /// <exception cref="CallException">Names the argument that is missing, unknown or of the wrong type.</exception>
        public object Bind(JObject args)
        {
            var conformed = Conform(root, args, "");
            try
            {
                return conformed.ToObject(root.Type, naming.Serializer());
            }
            catch (JsonException error)
            {
                throw new CallException(ErrorCode.InvalidArgument, error.InnerException == null ? error.Message : $"{error.Message} {error.GetBaseException().Message}");
            }
        }

        /// <summary>Checks a value against its shape, and converts what a client has sent as text.</summary>
        JToken Conform(Shape shape, JToken given, string path, JObject initial = null)
        {
            if (shape.Kind == ShapeKind.Any || (given.Type == JTokenType.Null && shape.IsNullable))
            {
                return given;
            }
            var value = given.Type == JTokenType.String && shape.Kind != ShapeKind.String && shape.Kind != ShapeKind.Enum ? Unquote(given) : given;
            return (shape.Kind, value) switch
            {
                (ShapeKind.String, { Type: JTokenType.String }) when Converts(value, shape.Type) => value,
                (ShapeKind.Boolean, { Type: JTokenType.Boolean }) => value,
                (ShapeKind.Number, { Type: JTokenType.Integer or JTokenType.Float }) when Converts(value, shape.Type) => value,
                (ShapeKind.Integer, _) when IsWhole(value) && Converts(value, shape.Type) => new JValue(value.ToObject(shape.Type, naming.Serializer())),
                (ShapeKind.Enum, { Type: JTokenType.String }) when EnumName(shape, (string)value) is { } name => name,
                (ShapeKind.List, JArray list) => new JArray(list.Select((item, index) => Conform(shape.Items, item, $"{path}[{index}]"))),
                (ShapeKind.Dictionary, JObject pairs) => new JObject(pairs.Properties().Select(pair => new JProperty(pair.Name, Conform(shape.Items, pair.Value, Child(path, pair.Name))))),
                (ShapeKind.Object, JObject members) => ConformObject(shape, members, path, initial),
                _ => throw Invalid(path, $"must be {Wanted(shape)}, not {Excerpt.Of(Json.Write(given), MaxQuotedLength)}"),
            };
        }

        /// <summary>Members that are left out keep what the object's <paramref name="initial"/> value gives them.</summary>
        JObject ConformObject(Shape shape, JObject given, string path, JObject initial)
        {
            var conformed = new JObject();
            foreach (var argument in given.Properties())
            {
                var member = shape.Members.FirstOrDefault(candidate => candidate.Name == argument.Name)
                    ?? shape.Members.FirstOrDefault(candidate => candidate.Name.Equals(argument.Name, StringComparison.OrdinalIgnoreCase))
                    ?? throw Invalid(Child(path, argument.Name), shape.Members.Count == 0
                        ? "is not an argument: there are none"
                        : $"is not an argument; use {string.Join(", ", shape.Members.Select(known => known.Name))}");
                // Models often spell "not given" as null.
                if (argument.Value.Type != JTokenType.Null || member.Shape.Kind == ShapeKind.Any)
                {
                    conformed[member.Name] = Conform(member.Shape, argument.Value, Child(path, member.Name), (initial?[member.Name] ?? member.Default) as JObject);
                }
            }
            foreach (var missing in shape.Members.Where(member => !conformed.ContainsKey(member.Name)))
            {
                if (initial?[missing.Name] is { } kept && !(missing.Required && kept.Type == JTokenType.Null))
                {
                    conformed[missing.Name] = kept;
                }
                else if (missing.Required)
                {
                    throw Invalid(Child(path, missing.Name), $"is required, and must be {Wanted(missing.Shape)}");
                }
                else if (missing.IsDefaultSupplied)
                {
                    conformed[missing.Name] = missing.Default;
                }
            }
            return conformed;
        }

        bool Converts(JToken value, Type type)
        {
            try
            {
                return value.ToObject(type, naming.Serializer()) switch
                {
                    float single => float.IsFinite(single),
                    double number => double.IsFinite(number),
                    var other => other != null,
                };
            }
            catch (Exception error) when (error is JsonException || error is FormatException || error is OverflowException || error is ArgumentException)
            {
                return false;
            }
        }

        static JToken Unquote(JToken text)
        {
            try
            {
                return Json.Parse((string)text) is { Type: not JTokenType.Null } value ? value : text;
            }
            catch (JsonException)
            {
                return text;
            }
        }

        static bool IsWhole(JToken value) => value.Type == JTokenType.Integer || (value.Type == JTokenType.Float && (double)value % 1 == 0);

        static string EnumName(Shape shape, string text)
        {
            var known = shape.EnumNames.Concat(Enum.GetNames(shape.Type)).ToList();
            var names = (shape.IsFlags ? text.Split(',') : new[] { text })
                .Select(part => part.Trim())
                .Select(part => known.Find(name => name == part) ?? known.Find(name => name.Equals(part, StringComparison.OrdinalIgnoreCase)))
                .ToList();
            return names.Contains(null) ? null : string.Join(", ", names);
        }

        static string Wanted(Shape shape) => shape.Kind switch
        {
            ShapeKind.String => shape.Type == typeof(string) ? "a string" : $"a string that spells a {shape.Type.Name}",
            ShapeKind.Enum => $"one of {string.Join(", ", shape.EnumNames)}",
            ShapeKind.Boolean => "true or false",
            ShapeKind.Integer => $"an integer from {Bound(shape.Type, "MinValue")} to {Bound(shape.Type, "MaxValue")}",
            ShapeKind.Number => "a finite number",
            ShapeKind.List => "an array",
            ShapeKind.Any => "a JSON value",
            _ => "an object",
        };

        static string Bound(Type integer, string name) => Convert.ToString(integer.GetField(name)?.GetValue(null), CultureInfo.InvariantCulture);

        static string Child(string path, string name) => (path.Length == 0 ? "" : path + ".") + Excerpt.Of(name, MaxQuotedLength);

        static CallException Invalid(string path, string problem) => new CallException(ErrorCode.InvalidArgument, $"`{path}` {problem}");
    }
}
