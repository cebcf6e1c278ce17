using System;
using System.Linq;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace UiHub.Ui
{
    /// <summary>Turns what an agent sends into a control's type. Any of it may come as text.</summary>
    internal static class ValueConversion
    {
        static readonly string[] Axes = { "x", "y", "z", "w" };

        public static string Text(JToken value) => value.Type == JTokenType.String ? (string)value : Json.Write(value);

        /// <summary>Null where the value does not fit.</summary>
        public static object TryConvert(JToken value, Type type)
        {
            if (type == typeof(string))
                return Text(value);
            try
            {
                if (value.Type == JTokenType.String && ((string)value).TrimStart() is { Length: > 0 } text && text[0] is '[' or '{')
                    value = Json.Parse(text);
                if (value is JArray parts && type.IsValueType)
                    value = new JObject(parts.Zip(Axes, (part, axis) => new JProperty(axis, part)));
                return value.ToObject(type, new JsonSerializer { MissingMemberHandling = MissingMemberHandling.Error });
            }
            catch (Exception error) when (error is JsonException or FormatException or ArgumentException or OverflowException or InvalidCastException)
            {
                return null;
            }
        }
    }
}
