using System;
using System.Linq;
using UnityEngine.UIElements;

namespace UiHub.Ui
{
    /// <summary>What an element says about itself.</summary>
    internal static class NodeReader
    {
        static readonly Pseudo[] ReportedStates = { Pseudo.Hover, Pseudo.Active, Pseudo.Checked };

        public static Node Read(TreeEntry entry, Surface surface)
        {
            var element = entry.Element;
            var classes = element.GetClasses().Where(name => !TemporaryStyles.IsMarker(name)).ToList();
            var states = ReportedStates.Where(entry.Is).ToList();
            var node = new Node
            {
                Ref = entry.Ref,
                Parent = entry.Parent < 0 ? (int?)null : entry.Parent,
                Type = entry.TypeName,
                Name = string.IsNullOrEmpty(element.name) ? null : element.name,
                Classes = classes.Count == 0 ? null : classes,
                Text = Controls.TextOf(element),
                Label = Controls.SpokenName(element),
                Value = FieldValues.Report(element),
                States = states.Count == 0 ? null : states,
                // An undisplayed subtree keeps whatever layout it last had.
                Bounds = entry.IsDisplayed ? surface.AreaOf(element) : default,
                Role = Controls.RoleOf(element),
                Undisplayed = element.resolvedStyle.display == DisplayStyle.None,
                Invisible = element.resolvedStyle.visibility == Visibility.Hidden,
                Disabled = !element.enabledInHierarchy,
                Focused = PseudoStates.Has(element, Pseudo.Focus),
                IgnoresPointer = element.pickingMode == PickingMode.Ignore,
                Clips = Controls.Clips(element),
                Placeholder = element is BaseVerticalCollectionView { itemsSource: null }
                    || (element is Label label && label.text?.StartsWith("Unknown type: '", StringComparison.Ordinal) == true),
            };
            if (entry.IsDisplayed && node.Text != null && !Controls.HoldsPassword(element))
                node.TextFit = Fit((TextElement)element, surface.Scale);
            return node;
        }

        static TextFit Fit(TextElement text, float scale)
        {
            var room = text.contentRect.size;
            var wraps = text.resolvedStyle.whiteSpace.ToString() is "Normal" or "PreWrap";
            if (!float.IsFinite(room.x + room.y))
                return null;

            // A box without width would otherwise seem to need none.
            var isBounded = wraps && room.x > 0;

            // Unity 6 rounds the width down to whole pixels, so at a scale such as 1.5 a text could wrap in a box that it fills exactly.
            var width = isBounded ? room.x + 0.5f / scale : room.x;
            var needed = text.MeasureTextSize(text.text, width, isBounded ? VisualElement.MeasureMode.AtMost : VisualElement.MeasureMode.Undefined, 0, VisualElement.MeasureMode.Undefined);
            if (isBounded && needed.x > room.x)
                needed.x = room.x;
            return float.IsFinite(needed.x + needed.y)
                ? new TextFit { NeededWidth = needed.x, NeededHeight = needed.y, AvailableWidth = Math.Max(0, room.x), AvailableHeight = Math.Max(0, room.y) }
                : null;
        }
    }
}
