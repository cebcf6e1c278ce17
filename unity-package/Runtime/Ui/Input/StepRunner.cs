using System;
using System.Linq;
using System.Threading.Tasks;
using UnityEngine;
using UnityEngine.UIElements;

namespace UiHub.Ui
{
    /// <summary>Carries out the steps of <c>ui.interact</c>.</summary>
    internal sealed class StepRunner
    {
        public const int MaxTypedLength = 10_000;
        public const int MaxWaitMs = 120_000;

        readonly Staging staging;
        readonly FrameBuilder frames;
        readonly CallContext call;

        public StepRunner(Staging staging, FrameBuilder frames, CallContext call)
        {
            this.staging = staging;
            this.frames = frames;
            this.call = call;
        }

        Surface Surface => staging.Surface;

        public async Task<StepOutcome> Run(Step step)
        {
            var outcome = new StepOutcome();
            try
            {
                if (step.Action == "waitFor")
                {
                    outcome.Ref = await WaitFor(step);
                    return outcome;
                }

                RequireTarget();
                var entry = step.Selector == null ? null : Only(step.Selector);
                outcome.Ref = entry?.Ref;
                if (step.Action == "screenshot")
                {
                    if (entry != null)
                        Scrolling.Reveal(entry.Element);
                    outcome.Frame = frames.Capture(entry?.Element);
                    return outcome;
                }

                await Act(step, entry);
                await Surface.Rest(call);
            }
            catch (CallException error)
            {
                outcome.Error = error.Failure;
            }
            return outcome;
        }

        static void RequireEnabled(TreeEntry entry)
        {
            var cause = ElementTree.Ancestors(entry.Element).Prepend(entry.Element).FirstOrDefault(link => !link.enabledSelf);
            if (cause != null)
                throw new CallException(ErrorCode.NotInteractable, $"{entry} is disabled{(cause == entry.Element ? "" : ", because " + Controls.Label(cause) + " is")}. Do what enables it first.");
        }

        async Task Act(Step step, TreeEntry entry)
        {
            if (step.Action == "key")
            {
                Key(step, entry);
                return;
            }
            if (entry == null)
                throw new CallException(ErrorCode.InvalidArgument, $"A {step.Action} step needs a selector.");
            if (step.Action != "hover")
                RequireEnabled(entry);

            switch (step.Action)
            {
                case "click":
                    RefuseNativeMenu(entry.Element);
                    Pointer.Click(Surface, Pointer.Aim(staging, entry));
                    break;
                case "hover":
                    Pointer.Hover(Surface, Pointer.Aim(staging, entry));
                    break;
                case "drag":
                    RefuseNativeMenu(entry.Element);
                    var start = Pointer.Aim(staging, entry);
                    var end = step.To == null ? start : Only(step.To).Element.worldBound.center;
                    Pointer.Drag(Surface, start, end + new Vector2(step.Dx, step.Dy));
                    break;
                case "type":
                    await Type(step, entry);
                    break;
                case "setValue":
                    // The change is meant to stay, so nobody disposes its undo.
                    FieldValues.Set(entry.Element, step.Value, staging.Project, new UndoStack());
                    break;
                case "scroll":
                    var view = Scrolling.Nearest(entry.Element) ?? throw new CallException(ErrorCode.NotInteractable, $"Nothing scrolls around {entry}. Select a ScrollView or a list.");
                    Scrolling.By(view, step.Dx, step.Dy);
                    break;
                default:
                    throw new CallException(ErrorCode.Unsupported, $"This package has no '{step.Action}' step. Update it.");
            }
        }

        void Key(Step step, TreeEntry entry)
        {
            var key = new KeyPress(step.Key ?? "", step.Modifiers);
            if (entry != null)
            {
                RequireEnabled(entry);
                if (!entry.Element.canGrabFocus)
                    throw new CallException(ErrorCode.NotInteractable, $"{entry} cannot take the focus. Select a control, or leave the selector out.");
                entry.Element.Focus();
            }
            if (Surface.Panel.focusController.focusedElement is VisualElement focused && key.Name is "Enter" or "Space")
                RefuseNativeMenu(focused);
            Keyboard.Press(Surface, key);
        }

        async Task Type(Step step, TreeEntry entry)
        {
            if (step.Text?.Length > MaxTypedLength)
                throw new CallException(ErrorCode.TooLarge, $"A step types at most {MaxTypedLength} characters. Use setValue.");
            var inputs = ElementTree.Walk(entry.Element).OfType<TextElement>().Where(text => !((ITextEdition)text).isReadOnly).Take(2).ToList();
            if (inputs.Count != 1)
                throw new CallException(ErrorCode.NotInteractable, $"{entry} is not one editable text field. Select such a field.");

            Pointer.Aim(staging, entry);
            var input = inputs[0];
            var before = input.text ?? "";
            if (Keyboard.IsOnScreen)
            {
                Keyboard.Enter(input, (step.Clear ? "" : before) + step.Text);
                RequireTyped(step, entry, before, input.text);
                return;
            }
            input.Focus();

            // A field selects all of its text a moment after it gains the focus.
            await Surface.Rest(call);
            var length = input.text?.Length ?? 0;
            ((ITextSelection)input).SelectRange(length, step.Clear ? 0 : length);
            if (step.Clear && length > 0)
                Keyboard.Press(Surface, new KeyPress("Backspace"));
            before = input.text ?? "";
            Keyboard.Type(Surface, step.Text ?? "");
            RequireTyped(step, entry, before, input.text);
        }

        static void RequireTyped(Step step, TreeEntry entry, string before, string after)
        {
            // A line break may have sent the text and emptied the field.
            var isTaken = string.IsNullOrEmpty(step.Text) || after != before || (step.Clear && after == step.Text) || step.Text.Any(char.IsControl);
            if (!isTaken)
                throw new CallException(ErrorCode.NotInteractable, $"The keys were sent, but changed nothing: {entry} is full, or refuses them. Check what it accepts.");
        }

        async Task<string> WaitFor(Step step)
        {
            var limit = Math.Min(step.TimeoutMs, MaxWaitMs);
            var deadline = Surface.Now + limit;
            while (true)
            {
                if (step.Gone && Surface.IsGone)
                    return null;
                RequireTarget();
                var tree = staging.Snapshot();

                // An element that has gone is just what is awaited, not a stale ref.
                var matches = step.Selector.Ref != null ? tree.Where(entry => entry.Ref == step.Selector.Ref) : tree.Match(step.Selector).Select(index => tree[index]);
                var found = matches.FirstOrDefault(entry => entry.IsDisplayed && Holds(entry.Element, step.Text));
                if ((found == null) == step.Gone)
                    return found?.Ref;
                if (Surface.Now >= deadline)
                    throw new CallException(ErrorCode.Timeout, step.Gone ? $"{found} was still there after {limit} ms." : $"Nothing that matches appeared within {limit} ms.");
                await Surface.Rest(call);
            }
        }

        static bool Holds(VisualElement element, string text) =>
            text == null || ElementTree.Walk(element, inner => inner.resolvedStyle.display != DisplayStyle.None)
                .Any(inner => inner.resolvedStyle.display != DisplayStyle.None && Controls.TextOf(inner)?.Contains(text) == true);

        TreeEntry Only(Selector selector)
        {
            var tree = staging.Snapshot();
            var matches = tree.Match(selector).Select(index => tree[index]).ToList();
            var displayed = matches.Where(entry => entry.IsDisplayed).ToList();
            if (displayed.Count > 1)
                throw new CallException(ErrorCode.AmbiguousSelector, $"The selector matches {displayed.Count} elements: {string.Join(", ", displayed.Take(5))}. Use a ref.");
            return displayed.FirstOrDefault() ?? throw new CallException(
                ErrorCode.NoMatch, matches.Count == 0 ? "The selector matches nothing. Call ui_inspect to see what is there." : $"{matches[0]} matches, but is not displayed. Do what shows it first.");
        }

        void RequireTarget()
        {
            if (Surface.IsGone)
                throw new CallException(ErrorCode.StaleTarget, "The target was closed or hidden before this step. Call ui_list_targets.");
        }

        // It cannot be seen or driven from here, and blocks the Editor until a person closes it.
        void RefuseNativeMenu(VisualElement element)
        {
            var dropdown = ElementTree.Ancestors(element).Prepend(element).FirstOrDefault(link => Controls.RoleOf(link) == Role.Dropdown);
            if (dropdown != null && Surface.Panel.contextType == ContextType.Editor)
                throw new CallException(ErrorCode.NotInteractable, $"{Controls.Label(dropdown)} opens a menu of the operating system. Use a setValue step.");
        }
    }
}
