using System;
using System.Collections.Generic;
using UiHub.Ui;
using UnityEngine;

namespace UiHub.Scenes
{
    /// <summary>Where the Editor, the Player and the optional assemblies plug in, in whatever order they load.</summary>
    internal static class UnityScenes
    {
        static readonly Dictionary<string, ITextSupport> Texts = new Dictionary<string, ITextSupport>();

        public static SceneHost Host { get; } = new SceneHost();

        /// <summary>Adding one twice is harmless, as happens when Play Mode starts without a reload.</summary>
        public static void Add(ITextSupport support) => Texts[support.GetType().Name] = support;

        public static string TextOf(GameObject target) =>
            FieldOf(target)?.Text ?? LabelOf(target) ?? LegacyText(target);

        /// <summary>Whether it is a password field, or the label that draws one's text.</summary>
        public static bool HoldsSecret(Component component) =>
            Secrets.Shared.Covers(component.gameObject) || (FieldOf(component.gameObject) is { IsSecret: true } input && input.Component == component);

        public static UnityTextField FieldOf(GameObject target) => First(support => support.Field(target));

        public static void Describe(GameObject target, Widget widget)
        {
            foreach (var support in Texts.Values) support.Describe(target, widget);
        }

        /// <summary>Lettering in screen pixels, from sizes in the units of the text's own rectangle.</summary>
        /// <param name="needed">Null for a text that sizes its font to fit.</param>
        public static Lettering LetteringOf(Widget widget, Rect box, Color color, float fontSize, Vector2? needed)
        {
            var scale = widget.Bounds is Area bounds && box.width + box.height > 0 ? (bounds.Width + bounds.Height) / (box.width + box.height) : 1;
            return new Lettering
            {
                Color = UssValues.Color(color.r, color.g, color.b, color.a),
                FontSize = fontSize * scale,
                Fit = needed * scale is Vector2 size
                    ? new TextFit { NeededWidth = size.x, NeededHeight = size.y, AvailableWidth = Math.Max(0, box.width * scale), AvailableHeight = Math.Max(0, box.height * scale) }
                    : null,
            };
        }

        static string LabelOf(GameObject target) =>
            First(support => support.Label(target)) is var text && !string.IsNullOrEmpty(text) && Secrets.Shared.Covers(target) ? Excerpt.Redacted : text;

        static string LegacyText(GameObject target) => target.TryGetComponent<TextMesh>(out var mesh) ? mesh.text : null;

        static T First<T>(Func<ITextSupport, T> read) where T : class
        {
            foreach (var support in Texts.Values)
            {
                if (read(support) is T found) return found;
            }
            return null;
        }
    }

    /// <summary>One package's texts and input fields. An object that has none gives null.</summary>
    internal interface ITextSupport
    {
        string Label(GameObject target);

        UnityTextField Field(GameObject target);

        /// <summary>Adds what only this package knows of an object of a canvas.</summary>
        void Describe(GameObject target, Widget widget);
    }
}
