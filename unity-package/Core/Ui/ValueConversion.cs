using System;
using System.Globalization;
using System.Linq;
using System.Text.RegularExpressions;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace UiHub.Ui
{
    /// <summary>Turns what an agent sends into a control's type. Any of it may come as text.</summary>
    internal static class ValueConversion
    {
        static readonly string[] Axes = { "x", "y", "z", "w" };
        static readonly Regex Hex = new Regex(@"^#(?:[0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})\z");
        static readonly Regex Rgb = new Regex(@"^rgba?\((?:\s*([+-]?(?:[0-9]{1,30}(?:\.[0-9]*)?|\.[0-9]+))\s*(?:,(?!\))|(?=\)))){3,4}\)\z");

        public static string Text(JToken value) => value.Type == JTokenType.String ? (string)value : Json.Write(value);

        /// <summary>Red, green, blue and alpha between 0 and 1, of a hex, <c>rgb()</c> or <c>rgba()</c> colour. Else null.</summary>
        public static float[] TryColor(string text)
        {
            if (Hex.IsMatch(text))
            {
                var digits = text.Length <= 5 ? string.Concat(text.Skip(1).Select(c => $"{c}{c}")) : text.Substring(1);
                return Enumerable.Range(0, 4).Select(i => Convert.ToInt32((digits + "FF").Substring(i * 2, 2), 16) / 255f).ToArray();
            }
            var channels = Rgb.Match(text).Groups[1].Captures.Cast<Capture>().Select(channel => float.Parse(channel.Value, CultureInfo.InvariantCulture)).ToList();
            return channels.Count == 0 ? null : channels.Append(1).Take(4).Select((channel, i) => i < 3 ? channel / 255 : channel).ToArray();
        }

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
