using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace UiHub.Scenes
{
    /// <summary>Sets properties and fields from JSON.</summary>
    internal sealed class MemberWriter
    {
        /// <summary>Reads the engine's own notations, such as a reference or a colour. False leaves it to the rules here.</summary>
        public delegate bool EngineParser(JToken json, Type type, out object value);

        readonly EngineParser parseEngineValue;

        public MemberWriter(EngineParser parseEngineValue) => this.parseEngineValue = parseEngineValue;

        /// <summary>Checks the member and the value, and returns what sets it. A setter is preferred to its field.</summary>
        public Action Prepare(object target, string name, JToken json)
        {
            var type = target.GetType();
            var setters = type.GetProperties(BindingFlags.Instance | BindingFlags.Public)
                .Where(each => each.GetSetMethod() != null && each.GetIndexParameters().Length == 0 && !each.IsDefined(typeof(ObsoleteAttribute)))
                .ToList();
            if (setters.Find(each => MemberNames.Same(each.Name, name)) is PropertyInfo property)
            {
                // Only a struct is merged with what is there. Other getters may create objects.
                var merges = property.PropertyType.IsValueType && property.CanRead && json is JContainer;
                var value = Parse(name, json, property.PropertyType, merges ? property.GetValue(target) : null);
                return () => Invoke(name, () => property.SetValue(target, value));
            }

            var fields = FieldReader.FieldsOf(type).Where(each => !each.IsInitOnly && each.FieldType != typeof(IntPtr)).ToList();
            var field = fields.Find(each => MemberNames.Same(each.Name, name))
                ?? throw MemberNames.Unknown(type.Name, name, setters.Select(each => each.Name).Concat(fields.Select(each => each.Name)));
            var parsed = Parse(name, json, field.FieldType, field.GetValue(target));
            return () => field.SetValue(target, parsed);
        }

        /// <summary>Members of a struct that the JSON does not name keep their current values.</summary>
        public object Parse(string name, JToken json, Type type, object current)
        {
            if (parseEngineValue(json, type, out var engineValue)) return engineValue;
            if (json.Type == JTokenType.Null && (!type.IsValueType || Nullable.GetUnderlyingType(type) != null)) return null;
            type = Nullable.GetUnderlyingType(type) ?? type;
            if (json is JArray items && ItemTypeOf(type) is Type itemType) return ParseList(name, items, type, itemType);
            if (json is JContainer parts && type.IsValueType && !type.IsPrimitive && !type.IsEnum) return ParseStruct(name, parts, type, current);

            var rounds = json.Type == JTokenType.Float && (double)json % 1 != 0 && Type.GetTypeCode(type) >= TypeCode.SByte && Type.GetTypeCode(type) <= TypeCode.UInt64;
            if (json is not JValue || json.Type == JTokenType.Null || rounds) throw WrongValue(name, json, type);
            try
            {
                return json.ToObject(type, new JsonSerializer());
            }
            catch (Exception error) when (error is JsonException || error is ArgumentException || error is FormatException || error is OverflowException || error is InvalidCastException)
            {
                throw WrongValue(name, json, type);
            }
        }

        public static CallException WrongValue(string name, JToken json, Type type) =>
            WrongValue(name, json, type.IsEnum ? "one of " + string.Join(", ", Enum.GetNames(type)) : "a " + type.Name);

        public static CallException WrongValue(string name, JToken json, string wanted) => new CallException(
            ErrorCode.InvalidArgument,
            $"`{name}` takes {wanted}, not {Excerpt.Of(json.ToString(Formatting.None), 100)}. Nothing was changed.");

        object ParseList(string name, JArray items, Type type, Type itemType)
        {
            var array = Array.CreateInstance(itemType, items.Count);
            for (var at = 0; at < items.Count; at++) array.SetValue(Parse($"{name}[{at}]", items[at], itemType, null), at);
            return type.IsArray ? array : (IList)Activator.CreateInstance(type, array);
        }

        object ParseStruct(string name, JContainer json, Type type, object current)
        {
            var boxed = current ?? Activator.CreateInstance(type);
            if (json is JObject named)
            {
                foreach (var part in named.Properties()) Prepare(boxed, part.Name, part.Value)();
                return boxed;
            }
            var fields = FieldReader.FieldsOf(type).ToList();
            if (json.Count != fields.Count) throw WrongValue(name, json, $"a {type.Name} of {fields.Count} values");
            for (var at = 0; at < fields.Count; at++) fields[at].SetValue(boxed, Parse($"{name}[{at}]", json[at], fields[at].FieldType, null));
            return boxed;
        }

        static Type ItemTypeOf(Type type) => type.IsArray && type.GetArrayRank() == 1 ? type.GetElementType()
            : type.IsGenericType && type.GetGenericTypeDefinition() == typeof(List<>) ? type.GetGenericArguments()[0]
            : null;

        static void Invoke(string name, Action set)
        {
            try
            {
                set();
            }
            catch (TargetInvocationException error)
            {
                throw new CallException(ErrorCode.TaskFailed, $"The setter of `{name}` threw: {error.InnerException?.Message} Values before it were set.");
            }
        }
    }
}
