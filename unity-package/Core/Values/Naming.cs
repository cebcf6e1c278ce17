using System;
using System.Globalization;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using Newtonsoft.Json;
using Newtonsoft.Json.Converters;
using Newtonsoft.Json.Serialization;

namespace UiHub
{
    /// <summary>Which members of a C# type appear in arguments and results, and under what names.</summary>
    internal sealed class Naming : DefaultContractResolver
    {
        /// <summary>For built-in tasks.</summary>
        public static readonly Naming CamelCase = new Naming(new CamelCaseNamingStrategy());

        /// <summary>For a project's own tools.</summary>
        public static readonly Naming AsDeclared = new Naming(new DefaultNamingStrategy());

        Naming(NamingStrategy strategy) => NamingStrategy = strategy;

        public JsonSerializer Serializer() => new JsonSerializer
        {
            ContractResolver = this,
            Converters = { new StringEnumConverter(NamingStrategy) },
            Culture = CultureInfo.InvariantCulture,
            DateParseHandling = DateParseHandling.None,
            MetadataPropertyHandling = MetadataPropertyHandling.Ignore,
            ObjectCreationHandling = ObjectCreationHandling.Replace,
        };

        protected override JsonProperty CreateProperty(MemberInfo member, MemberSerialization memberSerialization)
        {
            var property = base.CreateProperty(member, memberSerialization);
            property.Ignored |= member is PropertyInfo computed && IsDerived(computed);
            return property;
        }

        /// <summary>
        /// A vector is its fields. Its <c>normalized</c> is another vector without end, and a matrix's
        /// <c>rotation</c> logs an error when it is read.
        /// </summary>
        static bool IsDerived(PropertyInfo property)
        {
            var owner = property.DeclaringType;
            if (!owner.IsValueType || property.GetMethod?.IsDefined(typeof(CompilerGeneratedAttribute)) != false || property.IsDefined(typeof(JsonPropertyAttribute)))
            {
                return false;
            }
            return property.PropertyType == owner || owner.GetFields(BindingFlags.Public | BindingFlags.Instance).Any(field => !Attribute.IsDefined(field, typeof(JsonIgnoreAttribute)));
        }
    }
}
