using System;
using System.Linq;
using System.Threading.Tasks;
using UnityEngine;
using UnityEngine.UIElements;

namespace UiHub.Ui
{
    /// <summary>Turns one input of the hub's into a panel's events. Its elements are known to be shown and enabled.</summary>
    internal sealed class ElementInput
    {
        readonly Staging staging;
        readonly CallContext call;

        public ElementInput(Staging staging, CallContext call)
        {
            this.staging = staging;
            this.call = call;
        }

        Surface Surface => staging.Surface;

        public async Task Deliver(UiInput input)
        {
            var entry = input.Ref == null ? null : Find(input.Ref);
            switch (input.Action)
            {
                case InputAction.Key:
                    Key(input, entry);
                    break;
                case InputAction.Click:
                    RefuseNativeMenu(entry.Element);
                    await Aim(entry, point => Pointer.Click(Surface, point));
                    break;
                case InputAction.Hover:
                    await Aim(entry, point => Pointer.Hover(Surface, point));
                    break;
                case InputAction.Drag:
                    RefuseNativeMenu(entry.Element);
                    var goal = input.To == null ? null : Find(input.To).Element;
                    await Aim(entry, start => Pointer.Drag(Surface, start, (goal?.worldBound.center ?? start) + new Vector2(input.Dx, input.Dy)));
                    break;
                case InputAction.Type:
                    await Type(input, entry);
                    break;
                case InputAction.SetValue:
                    // The change is meant to stay, so nobody disposes its undo.
                    FieldValues.Set(entry.Element, input.Value, staging.Project, new UndoStack());
                    break;
                case InputAction.Scroll:
                    var view = Scrolling.Nearest(entry.Element) ?? throw new CallException(ErrorCode.NotInteractable, $"Nothing scrolls around {entry}. Select a ScrollView or a list.");
                    Scrolling.By(view, input.Dx, input.Dy);
                    break;
            }
            await Surface.Rest(call);
        }

        TreeEntry Find(string reference) => staging.Snapshot().Find(entry => entry.Ref == reference) ?? throw NotReadyException.Gone(reference);

        Task Aim(TreeEntry entry, Action<Vector2> act) => PanelCover.InFrame(Surface, call, () => act(Pointer.Aim(staging, entry)));

        void Key(UiInput input, TreeEntry entry)
        {
            var key = new KeyPress(input.Key ?? "", input.Modifiers);
            if (entry != null)
            {
                if (!entry.Element.canGrabFocus)
                    throw new CallException(ErrorCode.NotInteractable, $"{entry} cannot take the focus. Select a control, or leave the selector out.");
                entry.Element.Focus();
            }
            if (Surface.Panel.focusController.focusedElement is VisualElement focused && key.Name is "Enter" or "Space")
                RefuseNativeMenu(focused);
            Keyboard.Press(Surface, key);
        }

        async Task Type(UiInput input, TreeEntry entry)
        {
            var fields = ElementTree.Walk(entry.Element).OfType<TextElement>().Where(text => !((ITextEdition)text).isReadOnly).Take(2).ToList();
            if (fields.Count != 1)
                throw new CallException(ErrorCode.NotInteractable, $"{entry} is not one editable text field. Select such a field.");

            await Aim(entry, _ => { });
            var field = fields[0];
            var before = field.text ?? "";
            if (Keyboard.IsOnScreen)
            {
                Keyboard.Enter(field, (input.Clear ? "" : before) + input.Text);
            }
            else
            {
                field.Focus();

                // A field selects all of its text a moment after it gains the focus.
                await Surface.Rest(call);
                var length = field.text?.Length ?? 0;
                ((ITextSelection)field).SelectRange(length, input.Clear ? 0 : length);
                if (input.Clear && length > 0)
                    Keyboard.Press(Surface, new KeyPress("Backspace"));
                before = field.text ?? "";
                Keyboard.Type(Surface, input.Text ?? "");
            }
            Readiness.RequireTyped(input, entry.ToString(), hasChanged: (field.text ?? "") != before || (input.Clear && field.text == input.Text));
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
