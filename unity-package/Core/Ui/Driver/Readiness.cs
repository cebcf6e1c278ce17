using System;
using System.Collections.Generic;
using System.Linq;

namespace UiHub.Ui
{
    /// <summary>What a frame alone shows about whether an input can be delivered.</summary>
    internal static class Readiness
    {
        public const int MaxTypedLength = 10_000;
        const float StillWithin = 0.5f;

        /// <summary>For messages: <c>Button#ok (@k3f9x.1)</c>.</summary>
        public static string Describe(Node node) => $"{node.Type}{(node.Name == null ? "" : "#" + node.Name)} ({node.Ref})";

        /// <param name="centre">Where the hub last saw the element's centre, if it must be still.</param>
        public static void Require(Frame frame, UiInput input, Point? centre)
        {
            if (input.Text?.Length > MaxTypedLength)
                throw new CallException(ErrorCode.TooLarge, $"A step types at most {MaxTypedLength} characters. Use setValue.");
            if (input.Ref == null)
            {
                if (input.Action != InputAction.Key)
                    throw new CallException(ErrorCode.InvalidArgument, "Only a key can be sent without an element. Give a selector.");
                return;
            }

            var node = Shown(frame, input.Ref);
            if (input.To != null)
                Shown(frame, input.To);
            if (node.Disabled && input.Action is not (InputAction.Hover or InputAction.Scroll))
                throw NotYet(node, "is disabled", Lineage(frame, node).TakeWhile(link => link.Disabled).Last(), "Do what enables it first.");
            var now = node.Bounds.Centre();
            if (centre is Point seen && Math.Max(Math.Abs(now.X - seen.X), Math.Abs(now.Y - seen.Y)) > StillWithin)
                throw NotYet(node, "is moving", node, "Wait until it rests, or give the step a `timeoutMs` of 0.");
        }

        /// <summary>Fails where text was typed and the field reads as it did.</summary>
        public static void RequireTyped(UiInput input, string field, bool hasChanged)
        {
            // A line break may have sent the text and emptied the field.
            var isTaken = string.IsNullOrEmpty(input.Text) || hasChanged || input.Text.Any(char.IsControl);
            if (!isTaken)
                throw new CallException(ErrorCode.NotInteractable, $"The keys were sent, but changed nothing: {field} is full, or refuses them. Check what it accepts.");
        }

        static Node Shown(Frame frame, string reference)
        {
            var node = frame.Nodes.Find(each => each.Ref == reference) ?? throw NotReadyException.Gone(reference);
            var cause = Lineage(frame, node).LastOrDefault(link => link.Undisplayed) ?? (node.Invisible ? node : null);
            return cause == null ? node : throw NotYet(node, "is hidden", cause, "Do what shows it first.");
        }

        static IEnumerable<Node> Lineage(Frame frame, Node node)
        {
            for (; node != null; node = node.Parent is int parent ? frame.Nodes[parent] : null)
                yield return node;
        }

        static NotReadyException NotYet(Node node, string problem, Node cause, string advice) =>
            new NotReadyException(ErrorCode.NotInteractable, $"{Describe(node)} {problem}{(cause == node ? "" : $", because {Describe(cause)} is")}. {advice}");
    }
}
