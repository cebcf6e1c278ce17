using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Newtonsoft.Json.Linq;

namespace UiHub.Scenes
{
    /// <summary>Reads a script through its fields alone. No getter or enumerator of the user's runs, so nothing changes.</summary>
    internal sealed class FieldReader
    {
        const BindingFlags Declared = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

        readonly Func<Type, bool> isEngineType;
        readonly bool includePrivate;
        readonly List<object> open = new List<object>();

        /// <summary>Values of the engine's own types are left whole to <see cref="ValueSerializer"/>.</summary>
        public FieldReader(Func<Type, bool> isEngineType, bool includePrivate)
        {
            this.isEngineType = isEngineType;
            this.includePrivate = includePrivate;
        }

        /// <summary>Private fields of base classes included, but not the bookkeeping of the engine's own classes.</summary>
        public static IEnumerable<FieldInfo> FieldsOf(Type type) => type == null || (type.IsClass && type.Namespace == "UnityEngine")
            ? Enumerable.Empty<FieldInfo>()
            : type.GetFields(Declared).Concat(FieldsOf(type.BaseType));

        public IEnumerable<Member> Members(object target) => FieldsOf(target.GetType())
            .Where(IsShown)
            .Select(field => new Member(field.Name, budget => Read(field.GetValue(target), budget)));

        bool IsShown(FieldInfo field)
        {
            var type = field.FieldType;
            if (type.IsPointer || type == typeof(IntPtr) || typeof(Delegate).IsAssignableFrom(type)) return false;
            return includePrivate || field.IsPublic || field.CustomAttributes.Any(attribute => attribute.AttributeType.Name is "SerializeField" or "SerializeReference");
        }

        JToken Read(object value, ValueBudget budget)
        {
            if (value == null || value is string || value is Enum || isEngineType(value.GetType())) return budget.Leaf(value);
            var type = value.GetType();
            var builtIn = type.Namespace == "System" || type.Namespace?.StartsWith("System.", StringComparison.Ordinal) == true;
            if (builtIn && type.IsValueType && !type.IsGenericType) return budget.Leaf(value);
            if (open.Exists(outer => ReferenceEquals(outer, value))) return budget.Leaf("(cycle)");

            open.Add(value);
            var json = (builtIn || type.IsArray) && value is IEnumerable items && CountOf(items) is int count
                ? budget.List(items.Cast<object>().Select(item => (Func<JToken>)(() => Read(item, budget))), count)
                : !builtIn ? budget.Object(Members(value))
                : type.IsValueType ? budget.Object(FieldsOf(type).Select(field => new Member(field.Name, _ => Read(field.GetValue(value), budget))))
                : budget.Leaf($"({type.Name})");
            open.RemoveAt(open.Count - 1);
            return json;
        }

        /// <summary>Null for a lazy sequence, which would run the user's code.</summary>
        static int? CountOf(IEnumerable items) => items is ICollection collection ? collection.Count
            : items.GetType().Name == "HashSet`1" ? (int?)items.GetType().GetProperty("Count")?.GetValue(items)
            : null;
    }
}
