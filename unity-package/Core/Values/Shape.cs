using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;
using Newtonsoft.Json.Serialization;
using UiHub.Tools;

namespace UiHub
{
    internal enum ShapeKind
    {
        Any,
        String,
        Enum,
        Boolean,
        Integer,
        Number,
        List,
        Dictionary,
        Object,
    }

    /// <summary>
    /// The JSON form of a parameter's type. The schema and the check of arguments both read it, so
    /// they cannot disagree. Its parts are worked out on demand, since a type may contain itself.
    /// </summary>
    internal sealed class Shape
    {
        readonly Naming naming;
        readonly JsonContract contract;
        Shape items;
        IReadOnlyList<Member> members;

        /// <exception cref="NotSupportedException">JSON cannot make a value of this type.</exception>
        public Shape(Type type, Naming naming, bool isConverted = false)
        {
            this.naming = naming;
            Type = Nullable.GetUnderlyingType(type) ?? type;
            IsNullable = !type.IsValueType || Type != type;
            contract = naming.ResolveContract(Type);
            Kind = Type.IsEnum ? ShapeKind.Enum : isConverted || contract.Converter != null ? ShapeKind.Any : KindOfContract();
        }

        public Type Type { get; }

        public ShapeKind Kind { get; }

        public bool IsNullable { get; }

        /// <summary>What a list or a dictionary holds.</summary>
        public Shape Items => items ??= new Shape(
            (contract as JsonArrayContract)?.CollectionItemType ?? (contract as JsonDictionaryContract)?.DictionaryValueType ?? typeof(object), naming);

        public IReadOnlyList<Member> Members => members ??= ReadMembers((JsonObjectContract)contract);

        public IEnumerable<string> EnumNames => Enum.GetValues(Type).Cast<object>().Select(value => (string)ToJson(value)).Distinct();

        public bool IsFlags => Type.IsDefined(typeof(FlagsAttribute), inherit: false);

        public bool IsScalar => Kind >= ShapeKind.String && Kind <= ShapeKind.Number;

        public JToken ToJson(object value) => JToken.FromObject(value, naming.Serializer());

        /// <summary>An object as a caller would write it: only members that are arguments. What leads back to itself is left out.</summary>
        JToken Describe(object value, JsonConverter converter, List<object> ancestors)
        {
            if (value == null)
            {
                return JValue.CreateNull();
            }
            if (converter != null)
            {
                using var writer = new JTokenWriter();
                converter.WriteJson(writer, value, naming.Serializer());
                return writer.Token;
            }
            if (ancestors.Count == Schema.MaxDepth || ancestors.Exists(outer => ReferenceEquals(outer, value)))
            {
                return null;
            }
            var inside = ancestors.Append(value).ToList();
            return Kind switch
            {
                ShapeKind.Object => new JObject(
                    from member in Members
                    where member.Property.Readable
                    let part = member.Shape.Describe(member.Property.ValueProvider.GetValue(value), member.Property.Converter, inside)
                    where part != null
                    select new JProperty(member.Name, part)),
                ShapeKind.List => new JArray(((IEnumerable)value).Cast<object>().Select(item => Items.Describe(item, null, inside))),
                _ => ToJson(value),
            };
        }

        ShapeKind KindOfContract()
        {
            switch (contract)
            {
                case JsonLinqContract _:
                    return Type == typeof(JObject) ? ShapeKind.Dictionary : Type == typeof(JArray) ? ShapeKind.List : ShapeKind.Any;
                case JsonPrimitiveContract _:
                    var code = Type.GetTypeCode(Type);
                    return code == TypeCode.Boolean ? ShapeKind.Boolean
                        : code >= TypeCode.SByte && code <= TypeCode.UInt64 ? ShapeKind.Integer
                        : code >= TypeCode.Single && code <= TypeCode.Decimal ? ShapeKind.Number
                        : ShapeKind.String;
                case var _ when Type == typeof(object):
                    return ShapeKind.Any;
                case var _ when ValueSerializer.IsReference(Type):
                    throw new NotSupportedException($"a {Type.Name} cannot be made from JSON; take its path or name as a string");
                case JsonDictionaryContract _:
                    return ShapeKind.Dictionary;
                case JsonArrayContract { IsMultidimensionalArray: false }:
                    return ShapeKind.List;
                case JsonObjectContract made when !Type.IsAbstract && (made.DefaultCreator != null || made.CreatorParameters.Count > 0):
                    return ShapeKind.Object;
                default:
                    throw new NotSupportedException($"a {Type.Name} cannot be made from JSON; use a class with a parameterless constructor, a list or a simple value");
            }
        }

        Member[] ReadMembers(JsonObjectContract made)
        {
            // Initializers run only in a constructor, so an instance is the one place to read them from.
            var blank = made.CreatorParameters.Count == 0 ? made.DefaultCreator() : null;
            var positional = Type.GetConstructors().Where(c => c.GetParameters().Length == made.CreatorParameters.Count).SelectMany(c => c.GetParameters()).ToArray();
            return made.Properties
                .Where(property => !property.Ignored && (property.Writable || made.CreatorParameters.GetClosestMatchProperty(property.PropertyName) != null))
                .Select(property =>
                {
                    var parameter = Array.Find(positional, candidate => candidate.Name.Equals(property.UnderlyingName, StringComparison.OrdinalIgnoreCase));
                    var about = property.AttributeProvider.GetAttributes(typeof(McpDescriptionAttribute), inherit: true)
                        .Concat(parameter == null ? Array.Empty<Attribute>() : Attribute.GetCustomAttributes(parameter))
                        .OfType<McpDescriptionAttribute>()
                        .FirstOrDefault();
                    var declared = property.PropertyType == typeof(string) && about?.EnumType != null ? about.EnumType : property.PropertyType;
                    var member = new Member { Name = property.PropertyName, Description = about?.Description, Shape = new Shape(declared, naming, property.Converter != null), Property = property };

                    var given = about?.Default ?? (parameter?.HasDefaultValue == true ? parameter.DefaultValue : null);
                    member.IsDefaultSupplied = given != null;
                    var initial = given ?? (blank != null && property.Readable ? property.ValueProvider.GetValue(blank) : null);
                    member.Default = initial != null && (given != null || member.Shape.IsScalar || (member.Shape.Kind == ShapeKind.List && member.Shape.Items.IsScalar))
                        ? ToJson(initial)
                        : null;
                    member.Initializer = given == null && member.Shape.Kind == ShapeKind.Object ? initial : null;
                    member.Required = about?.Required == true
                        || property.Required == Required.Always
                        || (parameter is { HasDefaultValue: false } && given == null && Nullable.GetUnderlyingType(declared) == null);
                    return member;
                })
                .ToArray();
        }

        internal sealed class Member
        {
            public string Name;
            public string Description;
            public Shape Shape;
            public bool Required;
            public JsonProperty Property;

            /// <summary>What an object-typed member starts as. It is described on demand, since a type may contain itself.</summary>
            public object Initializer;

            JToken known;

            /// <summary>Null where there is none worth telling.</summary>
            public JToken Default
            {
                get => known ??= Initializer == null ? null : Shape.Describe(Initializer, null, new List<object>());
                set => known = value;
            }

            /// <summary>No initializer sets the default, so it has to be put into the arguments.</summary>
            public bool IsDefaultSupplied;
        }
    }
}
