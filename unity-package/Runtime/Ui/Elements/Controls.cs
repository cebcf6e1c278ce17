using System;
using System.Linq;
using UnityEngine.UIElements;

namespace UiHub.Ui
{
    /// <summary>What kind of thing an element is. Generic controls are told by their USS classes.</summary>
    internal static class Controls
    {
        const string FieldClass = "unity-base-field";

        public static string TypeName(VisualElement element) => element.GetType().Name.Split('`')[0];

        /// <summary>For messages: <c>Button#ok</c>.</summary>
        public static string Label(VisualElement element) => TypeName(element) + (string.IsNullOrEmpty(element.name) ? "" : "#" + element.name);

        /// <summary>A field's caption, or the tooltip of an element that draws no text, such as an icon button. Else null.</summary>
        public static string SpokenName(VisualElement element)
        {
            var caption = element.ClassListContains(FieldClass) ? element.hierarchy.Children().FirstOrDefault(child => child.ClassListContains(FieldClass + "__label")) : null;
            return TextOf(caption) ?? (TextOf(element) == null && !string.IsNullOrEmpty(element.tooltip) ? element.tooltip : null);
        }

        public static Role RoleOf(VisualElement element) => element switch
        {
            Button or RepeatButton => Role.Button,
            BaseBoolField => Role.Toggle,
            Scroller => Role.Scrollbar,
            Image => Role.Image,
            MinMaxSlider => Role.Slider,
            EnumField => Role.Dropdown,
            _ when element.ClassListContains(ScrollView.viewportUssClassName) => Role.ScrollViewport,
            _ when element.ClassListContains("unity-base-text-field") => Role.TextInput,
            _ when element.ClassListContains("unity-base-slider") => Role.Slider,
            _ when element.ClassListContains("unity-base-popup-field") || element.ClassListContains("unity-toolbar-menu") => Role.Dropdown,
            _ when element.ClassListContains(FieldClass) => Role.Control,
            _ => Role.Generic,
        };

        /// <summary>Whether a control made this element for itself, given that no document declares it.</summary>
        public static bool IsPart(VisualElement element, bool parentIsPart)
        {
            var parent = element.hierarchy.parent;

            // What is added to a control lands in its content container, a few levels inside it.
            if (element.parent != parent || (parentIsPart && ElementTree.Ancestors(parent).Any(control => control.contentContainer == parent)))
                return false;
            return parentIsPart
                || parent is ProgressBar or HelpBox or BaseVerticalCollectionView
                || (parent is not (TemplateContainer or Button) && (parent.contentContainer != parent || RoleOf(parent) != Role.Generic))
                || element.name?.StartsWith("unity-", StringComparison.Ordinal) == true;
        }

        public static bool Clips(VisualElement element) => UnityInternals.ShouldClip.Exists && (bool)UnityInternals.ShouldClip.Call(element);

        /// <summary>Whether it is the text of a field that is or was a password, or has such a field inside.</summary>
        public static bool HoldsPassword(VisualElement element) =>
            element is TextElement text
                ? Secrets.Shared.IsSecret(text, ((ITextEdition)text).isPassword, field => field.text ?? "")
                : ElementTree.Walk(element).OfType<TextElement>().Any(HoldsPassword);

        /// <summary>The text that an element itself draws, or null. Never a password.</summary>
        public static string TextOf(VisualElement element) =>
            element is not TextElement text ? null : (HoldsPassword(text), string.IsNullOrEmpty(text.text)) switch
            {
                (_, true) => null,
                (true, _) => Excerpt.Redacted,
                _ => text.text,
            };
    }
}
