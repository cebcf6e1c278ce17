using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Newtonsoft.Json.Linq;
using UnityEngine;
using UnityEngine.UIElements;
using Object = UnityEngine.Object;

namespace UiHub.Ui
{
    /// <summary>The value of any control that has one, whatever its type.</summary>
    internal static class FieldValues
    {
        const int MaxChoicesListed = 20;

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
                    null => null,
                    "" => "",
                    // A foldout around a password field gives nothing away.
                    not bool when Controls.HoldsPassword(element) => Excerpt.Redacted,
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
            var converted = Convert(element, value, type, project);
            if (element is PopupField<string> popup && popup.choices.Count > 0 && !popup.choices.Contains((string)converted))
                throw new CallException(ErrorCode.InvalidArgument, $"{Controls.Label(element)} offers only {string.Join(", ", popup.choices.Take(MaxChoicesListed))}. Use one of those.");

            Assign(element, property, converted);
            var taken = property.GetValue(element);
            undo.Push(() =>
            {
                if (Equals(property.GetValue(element), taken))
                    Assign(element, property, old);
            });
        }

        // As with real input, what a callback throws is logged.
        static void Assign(VisualElement element, PropertyInfo property, object value)
        {
            try
            {
                property.SetValue(element, value);
            }
            catch (TargetInvocationException error)
            {
                Debug.LogException(error.InnerException);
            }
        }

        static object Convert(VisualElement element, JToken value, Type type, IUiProject project)
        {
            value ??= JValue.CreateNull();
            if (value.Type == JTokenType.Null && !type.IsValueType)
                return null;
            var text = ValueConversion.Text(value);
            if (typeof(Object).IsAssignableFrom(type))
                return project.Load(text, type);
            if (type == typeof(Color) && UssValues.TryColor(text) is float[] color)
                return new Color(color[0], color[1], color[2], color[3]);
            return ValueConversion.TryConvert(value, type) ?? throw new CallException(
                ErrorCode.InvalidArgument,
                $"{Controls.Label(element)} takes {(type.IsEnum ? "one of " + string.Join(", ", Enum.GetNames(type).Take(MaxChoicesListed)) : "a " + type.Name)}, not {Excerpt.Of(text, 100)}.");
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
