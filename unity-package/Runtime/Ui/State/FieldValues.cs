using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;
using UnityEngine;
using UnityEngine.UIElements;
using Object = UnityEngine.Object;

namespace UiHub.Ui
{
    /// <summary>The value of any control that has one, whatever its type.</summary>
    internal static class FieldValues
    {
        static readonly Dictionary<Type, PropertyInfo> ValueProperties = new Dictionary<Type, PropertyInfo>();

        /// <summary>Null for an element that has no value. Never a password.</summary>
        public static JToken Report(VisualElement element)
        {
            if (ValueProperty(element) is not PropertyInfo property)
                return null;
            try
            {
                return property.GetValue(element) switch
                {
                    null or "" when Controls.HoldsPassword(element) => "",
                    _ when Controls.HoldsPassword(element) => Node.Redacted,
                    null => null,
                    Color color => UssValues.Color(color.r, color.g, color.b, color.a),
                    Enum member => member.ToString(),
                    var other => ValueSerializer.Serialize(other),
                };
            }
            catch (TargetInvocationException)
            {
                // One custom control's broken getter must not hide the rest of the screen.
                return null;
            }
        }

        /// <summary>Sets it as a user would, so that callbacks fire. The undo leaves a value alone that has changed since.</summary>
        public static void Set(VisualElement element, JToken value, IUiProject project, UndoStack undo)
        {
            var property = ValueProperty(element) ?? throw new CallException(ErrorCode.NotInteractable, $"{Controls.Label(element)} has no value. Select the control itself.");
            var old = property.GetValue(element);
            var type = property.PropertyType == typeof(Enum) && old != null ? old.GetType() : property.PropertyType;
            var converted = Convert(value, type, project) ?? (type.IsValueType ? throw Unfit(element, value, type) : (object)null);
            if (element is PopupField<string> popup && popup.choices.Count > 0 && !popup.choices.Contains((string)converted))
                throw new CallException(ErrorCode.InvalidArgument, $"{Controls.Label(element)} offers only {string.Join(", ", popup.choices.Take(20))}. Use one of those.");

            property.SetValue(element, converted);
            var taken = property.GetValue(element);
            undo.Push(() =>
            {
                if (Equals(property.GetValue(element), taken))
                    property.SetValue(element, old);
            });
        }

        static CallException Unfit(VisualElement element, JToken value, Type type) => new CallException(
            ErrorCode.InvalidArgument,
            $"{Controls.Label(element)} takes {(type.IsEnum ? "one of " + string.Join(", ", Enum.GetNames(type).Take(20)) : "a " + type.Name)}, not {value?.ToString(Formatting.None) ?? "null"}.");

        // Null where the value does not fit.
        static object Convert(JToken value, Type type, IUiProject project)
        {
            if (value == null || value.Type == JTokenType.Null)
                return null;
            var text = value.Type == JTokenType.String ? (string)value : Json.Write(value);
            if (type == typeof(string))
                return text;
            if (typeof(Object).IsAssignableFrom(type))
                return project.Load(text, type);
            if (type == typeof(Color) && value.Type == JTokenType.String)
                return UssValues.TryColor(text) is float[] c ? new Color(c[0], c[1], c[2], c[3]) : (object)null;
            try
            {
                // A vector may come as [1, 2].
                if (value is JArray parts && type.IsValueType)
                    value = new JObject(parts.Zip(new[] { "x", "y", "z", "w" }, (part, axis) => new JProperty(axis, part)));
                return value.ToObject(type, new JsonSerializer());
            }
            catch (Exception error) when (error is JsonException || error is FormatException || error is ArgumentException || error is OverflowException || error is InvalidCastException)
            {
                return type.IsValueType ? (object)null : throw new CallException(ErrorCode.InvalidArgument, $"{text} is not a {type.Name}.");
            }
        }

        // A label's text is a value to Unity, but not to its readers.
        static PropertyInfo ValueProperty(VisualElement element)
        {
            var type = element.GetType();
            if (!ValueProperties.TryGetValue(type, out var property))
            {
                ValueProperties[type] = property = element is TextElement ? null : type.GetInterfaces()
                    .FirstOrDefault(face => face.IsGenericType && face.GetGenericTypeDefinition() == typeof(INotifyValueChanged<>))
                    ?.GetProperty(nameof(INotifyValueChanged<int>.value));
            }
            return property;
        }
    }
}
