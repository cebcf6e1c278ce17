using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text.RegularExpressions;

namespace UiHub.Ui
{
    /// <summary>Reads and spells USS names and values, the same in every locale.</summary>
    internal static class UssValues
    {
        static readonly Regex Words = new Regex(@"(?:[^\s(]|\([^)]*\))+");
        static readonly Regex Quantity = new Regex(@"^([+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+))([a-z%]*)$");
        static readonly Regex Rgb = new Regex(@"^rgba?\(([^)]*)\)$");
        static readonly Regex Hex = new Regex("^#(?:[0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$");
        static readonly Regex WordStart = new Regex("(?<=[a-z0-9])(?=[A-Z])");

        static readonly string[] Sides = { "top", "right", "bottom", "left" };
        static readonly string[] Corners = { "top-left", "top-right", "bottom-right", "bottom-left" };

        // For one to four values, which of them goes to each side or corner.
        static readonly int[][] Spread = { new[] { 0, 0, 0, 0 }, new[] { 0, 1, 0, 1 }, new[] { 0, 1, 2, 1 }, new[] { 0, 1, 2, 3 } };

        /// <summary>The USS name of a C# style member: <c>unityTextAlign</c> is <c>-unity-text-align</c>.</summary>
        public static string PropertyName(string member) => member == "unityFontStyleAndWeight"
            ? "-unity-font-style"
            : (member.StartsWith("unity", StringComparison.Ordinal) ? "-" : "") + Kebab(member);

        /// <summary>The USS keyword of an enum member's name.</summary>
        public static string Keyword(string member) => member == "NoWrap" ? "nowrap" : Kebab(member);

        public static string Number(float value) => (Math.Round(value, 3) + 0.0).ToString("0.###", CultureInfo.InvariantCulture);

        /// <summary>From channels between 0 and 1.</summary>
        public static string Color(float red, float green, float blue, float alpha)
        {
            static string Channel(float value) => ((int)Math.Round(Math.Max(0, Math.Min(1, value)) * 255, MidpointRounding.AwayFromZero)).ToString("X2", CultureInfo.InvariantCulture);
            return "#" + Channel(red) + Channel(green) + Channel(blue) + (Channel(alpha) == "FF" ? "" : Channel(alpha));
        }

        /// <summary>Splits at spaces outside brackets.</summary>
        public static string[] Split(string value) => Words.Matches(value).Cast<Match>().Select(match => match.Value).ToArray();

        public static bool TryQuantity(string text, out float number, out string unit)
        {
            var match = Quantity.Match(text.Trim());
            unit = match.Groups[2].Value;
            return float.TryParse(match.Groups[1].Value, NumberStyles.Float, CultureInfo.InvariantCulture, out number);
        }

        /// <summary>Red, green, blue and alpha between 0 and 1, of a hex, <c>rgb()</c> or <c>rgba()</c> colour. Else null.</summary>
        public static float[] TryColor(string text)
        {
            if (Hex.IsMatch(text))
            {
                var digits = text.Length <= 5 ? string.Concat(text.Skip(1).Select(c => $"{c}{c}")) : text.Substring(1);
                return Enumerable.Range(0, 4).Select(i => Convert.ToInt32((digits + "FF").Substring(i * 2, 2), 16) / 255f).ToArray();
            }

            var parts = Rgb.Match(text).Groups[1].Value.Split(',');
            if (parts.Length != 3 && parts.Length != 4)
                return null;
            var channels = new float[] { 0, 0, 0, 1 };
            for (var i = 0; i < parts.Length; i++)
            {
                if (!TryQuantity(parts[i], out var number, out var unit) || unit != "")
                    return null;
                channels[i] = i < 3 ? number / 255 : number;
            }
            return channels;
        }

        /// <summary>Spreads a box or <c>flex</c> shorthand. Any other declaration comes back as it is.</summary>
        public static IEnumerable<(string Name, string Value)> Longhands(string name, string value)
        {
            var words = Split(value);
            var names = name switch
            {
                "margin" or "padding" => Sides.Select(side => $"{name}-{side}"),
                "border-width" => Sides.Select(side => $"border-{side}-width"),
                "border-color" => Sides.Select(side => $"border-{side}-color"),
                "border-radius" => Corners.Select(corner => $"border-{corner}-radius"),
                _ => null,
            };
            if (names != null && words.Length >= 1 && words.Length <= 4)
                return names.Select((longhand, i) => (longhand, words[Spread[words.Length - 1][i]]));
            if (name == "flex" && words.Length >= 1 && words.Length <= 3)
                return new[] { "flex-grow", "flex-shrink", "flex-basis" }.Zip(Flex(words), (longhand, word) => (longhand, word));
            return new[] { (name, value.Trim()) };
        }

        static string[] Flex(string[] words)
        {
            if (words[0] == "none")
                return new[] { "0", "0", "auto" };
            var factors = words.TakeWhile(word => TryQuantity(word, out _, out var unit) && unit == "").Take(2).ToList();
            return new[] { factors.ElementAtOrDefault(0) ?? "1", factors.ElementAtOrDefault(1) ?? "1", words.ElementAtOrDefault(factors.Count) ?? "0" };
        }

        static string Kebab(string name) => WordStart.Replace(name, "-").ToLowerInvariant();
    }
}
