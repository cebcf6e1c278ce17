using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.UIElements;

namespace UiHub.Ui
{
    /// <summary>
    /// The <c>style</c> of a call's state. Plain lengths, numbers, colours and keywords go inline, where
    /// they beat everything. The rest, such as <c>var()</c>, needs Unity's own parser, and so a sheet.
    /// </summary>
    internal sealed class TemporaryStyles
    {
        public const string Marker = "uihub-temporary-";

        // A class that is repeated this often outweighs five names.
        const int Repeats = 51;

        readonly Dictionary<VisualElement, List<Declaration>> declared = new Dictionary<VisualElement, List<Declaration>>();
        readonly HashSet<(VisualElement, string)> inlined = new HashSet<(VisualElement, string)>();
        int sheets;

        public static bool IsMarker(string name) => name.StartsWith(Marker, StringComparison.Ordinal);

        /// <summary>Null for an element that has none.</summary>
        public List<Declaration> Of(VisualElement element) => declared.GetValueOrDefault(element);

        public bool Overrides(VisualElement element, string longhand) => inlined.Contains((element, longhand));

        public void Apply(VisualElement element, List<Declaration> declarations, IUiProject project, UndoStack undo)
        {
            declared[element] = (Of(element) ?? new List<Declaration>()).Concat(declarations).ToList();
            var rest = declarations.Where(declaration => !TryInline(element, declaration, undo)).ToList();
            if (rest.Count == 0)
                return;

            var marker = Marker + sheets++;
            var text = string.Concat(rest.Select(declaration => $"{declaration.Name}: {declaration.Value}; "));
            var sheet = project.Compile($"{string.Concat(Enumerable.Repeat("." + marker, Repeats))} {{ {text}}}")
                ?? throw new CallException(ErrorCode.Unsupported, $"A Player takes only plain lengths, numbers, colours and keywords, not '{text.Trim()}'.");
            Gpu.Temporary(sheet, undo).name = marker;
            if (!sheet.importedWithErrors)
            {
                Sheets.Replace(element, Sheets.Of(element).Append(sheet), undo);
                undo.Change(false, true, marked => element.EnableInClassList(marker, marked));
            }
            if (sheet.importedWithErrors || sheet.importedWithWarnings)
                throw new CallException(ErrorCode.InvalidArgument, $"Unity rejects some of '{text.Trim()}'. Check the names and values.");
        }

        bool TryInline(VisualElement element, Declaration declaration, UndoStack undo)
        {
            var longhands = UssValues.Longhands(declaration.Name, declaration.Value)
                .Select(pair => (pair.Name, Property: StyleReader.InlineProperties.GetValueOrDefault(pair.Name), pair.Value))
                .Select(longhand => (longhand.Name, longhand.Property, Value: longhand.Property == null ? null : Parse(longhand.Property.PropertyType, longhand.Value)))
                .ToList();
            if (longhands.Any(longhand => longhand.Value == null))
                return false;

            foreach (var (name, property, value) in longhands)
            {
                inlined.Add((element, name));
                undo.Change(property.GetValue(element.style), value, wrapper => property.SetValue(element.style, wrapper));
            }
            return true;
        }

        // Null for anything that is not plain.
        static object Parse(Type type, string text)
        {
            var isQuantity = UssValues.TryQuantity(text, out var number, out var unit);
            if (type == typeof(StyleLength))
            {
                return text == "auto" ? new StyleLength(StyleKeyword.Auto)
                    : text == "none" ? new StyleLength(StyleKeyword.None)
                    : isQuantity && unit == "%" ? new StyleLength(Length.Percent(number))
                    : isQuantity && (unit == "px" || unit == "") ? new StyleLength(number)
                    : (object)null;
            }
            if (type == typeof(StyleFloat) && isQuantity && (unit == "px" || unit == ""))
                return new StyleFloat(number);
            if (type == typeof(StyleInt) && isQuantity && unit == "")
                return new StyleInt((int)number);
            if (type == typeof(StyleColor) && UssValues.TryColor(text) is float[] color)
                return new StyleColor(new Color(color[0], color[1], color[2], color[3]));
            if (type.IsGenericType && type.GetGenericTypeDefinition() == typeof(StyleEnum<>))
            {
                var member = Enum.GetValues(type.GetGenericArguments()[0]).Cast<object>().FirstOrDefault(value => UssValues.Keyword(value.ToString()) == text);
                return member == null ? null : Activator.CreateInstance(type, member);
            }
            return null;
        }
    }
}
