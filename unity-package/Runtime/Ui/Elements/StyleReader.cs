using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;
using UnityEngine;
using UnityEngine.UIElements;
using Object = UnityEngine.Object;

namespace UiHub.Ui
{
    /// <summary>Spells an element's styles as USS does.</summary>
    internal sealed class StyleReader
    {
        public static readonly Dictionary<string, PropertyInfo> InlineProperties = PropertiesOf(typeof(IStyle));

        // The public resolved style has no overflow, and turns auto and percentages into pixels.
        static readonly bool HasComputedStyle = UnityInternals.ComputedStyle.Exists;
        static readonly Dictionary<string, PropertyInfo> ResolvedProperties = PropertiesOf(typeof(IResolvedStyle));
        static readonly Dictionary<string, PropertyInfo> ComputedProperties = HasComputedStyle ? PropertiesOf(UnityInternals.ComputedStyle.ValueType) : ResolvedProperties;
        static readonly Dictionary<string, PropertyInfo> LaidOutProperties = ResolvedProperties
            .Where(pair => Regex.IsMatch(pair.Key, @"^(width|height|(margin|padding)-\w+|border-\w+-width)$"))
            .ToDictionary(pair => pair.Key, pair => pair.Value);

        static readonly string[] Unitless = { "opacity", "flex-grow", "flex-shrink" };

        readonly IUiProject project;

        public StyleReader(IUiProject project)
        {
            this.project = project;
        }

        /// <summary>Leaves out the properties that this Unity does not have.</summary>
        public Dictionary<string, string> Resolved(TreeEntry entry, List<string> names)
        {
            var element = entry.Element;
            var style = HasComputedStyle ? UnityInternals.ComputedStyle.Get(element) : element.resolvedStyle;
            var values = new Dictionary<string, string>();
            foreach (var name in names)
            {
                if (entry.IsDisplayed && LaidOutProperties.TryGetValue(name, out var box) && box.GetValue(element.resolvedStyle) is float points && float.IsFinite(points))
                    values[name] = Pixels(points);
                else if (ComputedProperties.TryGetValue(name, out var property) && Spell(name, property.GetValue(style)) is string value)
                    values[name] = value;
                else if (name == "overflow" && UnityInternals.ShouldClip.Exists)
                    values[name] = Controls.Clips(element) ? "hidden" : "visible";
            }
            return values;
        }

        /// <summary>What C# has put in <c>element.style</c>.</summary>
        public IEnumerable<Declaration> SetByScript(VisualElement element)
        {
            foreach (var (name, property) in InlineProperties)
            {
                // Every StyleLength, StyleColor and so on has these two, and no public interface.
                var wrapper = property.GetValue(element.style);
                if (property.PropertyType.GetProperty(nameof(StyleLength.keyword))?.GetValue(wrapper) is not StyleKeyword keyword || keyword == StyleKeyword.Null)
                    continue;
                var value = keyword == StyleKeyword.Undefined ? property.PropertyType.GetProperty(nameof(StyleLength.value))?.GetValue(wrapper) : keyword;
                if (Spell(name, value) is string text)
                    yield return new Declaration { Name = name, Value = text };
            }
        }

        static Dictionary<string, PropertyInfo> PropertiesOf(Type type) => type.GetProperties()
            .Where(property => property.CanRead && !property.PropertyType.IsByRef && !property.IsDefined(typeof(ObsoleteAttribute)))
            .GroupBy(property => UssValues.PropertyName(property.Name))
            .ToDictionary(named => named.Key, named => named.First());

        static string Spell(Length length) => length.ToString() is ("auto" or "none") and var keyword
            ? keyword
            : UssValues.Number(length.value) + (length.unit == LengthUnit.Percent ? "%" : "px");

        static string Spell(Color color) => UssValues.Color(color.r, color.g, color.b, color.a);

        static string Pixels(float value) => UssValues.Number(value) + "px";

        string Spell(string name, object value) => value switch
        {
            null => "none",
            float number => Unitless.Contains(name) ? UssValues.Number(number) : Pixels(number),
            int number => UssValues.Number(number),
            StyleFloat number => Spell(name, number.keyword == StyleKeyword.Undefined ? (object)number.value : number.keyword),
            Length length => Spell(length),
            Color color => Spell(color),
            Enum keyword => UssValues.Keyword(keyword.ToString()),
            Object asset => FirstAsset(asset),
            Background image => FirstAsset(image.texture, image.sprite, image.vectorImage, image.renderTexture),
            FontDefinition font => FirstAsset(font.fontAsset, font.font),
            Translate move => $"{Spell(move.x)} {Spell(move.y)}",
            TransformOrigin origin => $"{Spell(origin.x)} {Spell(origin.y)}",
            Vector3 point => $"{Pixels(point.x)} {Pixels(point.y)}",
            Scale scale => $"{UssValues.Number(scale.value.x)} {UssValues.Number(scale.value.y)}",
            Rotate turn => UssValues.Number(turn.angle.ToDegrees()) + "deg",
            TextShadow { color: { a: 0 } } => "none",
            TextShadow shadow => $"{Pixels(shadow.offset.x)} {Pixels(shadow.offset.y)} {Pixels(shadow.blurRadius)} {Spell(shadow.color)}",
            BackgroundRepeat repeat => $"{Spell(name, repeat.x)} {Spell(name, repeat.y)}",
            BackgroundPosition position => $"{Spell(name, position.keyword)} {Spell(position.offset)}",
            BackgroundSize size => size.sizeType == BackgroundSizeType.Length ? $"{Spell(size.x)} {Spell(size.y)}" : Spell(name, size.sizeType),
            TimeValue time => UssValues.Number(time.value) + (time.unit == TimeUnit.Second ? "s" : "ms"),
            StylePropertyName property => property.ToString(),
            EasingFunction easing => Spell(name, easing.mode),
            IEnumerable list => SpellList(name, list),
            _ => null,
        };

        string SpellList(string name, IEnumerable list)
        {
            var items = list.Cast<object>().Select(item => Spell(name, item)).DefaultIfEmpty("none").ToList();
            return items.Contains(null) ? null : string.Join(", ", items);
        }

        string FirstAsset(params Object[] assets) => assets.Where(asset => asset != null).Select(project.NameOf).FirstOrDefault() ?? "none";
    }
}
