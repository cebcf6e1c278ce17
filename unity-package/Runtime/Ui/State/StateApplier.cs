using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using UnityEngine.UIElements;

namespace UiHub.Ui
{
    /// <summary>Applies a stage's <c>state</c>, noting how to take each change back. A key that does not fit becomes a warning.</summary>
    internal sealed class StateApplier
    {
        readonly Staging staging;
        readonly UndoStack undo;

        public StateApplier(Staging staging, UndoStack undo)
        {
            this.staging = staging;
            this.undo = undo;
        }

        /// <summary>Returns how many elements it matched.</summary>
        public int Apply(StateChange change)
        {
            var tree = staging.Snapshot();
            var matches = tree.Match(change.Selector);
            foreach (var entry in matches.Select(index => tree[index]))
            {
                undo.Push(() => Sheets.Rematch(entry.Element));
                foreach (var (key, apply) in Keys(change, entry.Element))
                {
                    try
                    {
                        apply();
                    }
                    catch (CallException error)
                    {
                        staging.Diagnostics.Add(new Diagnostic(Severity.Warning, DiagnosticKind.InvalidValue, $"state.{key}: {error.Message}") { Ref = entry.Ref });
                    }
                }
            }

            // Later entries may address the new rows.
            if (change.Items != null || change.Append.Count > 0)
                staging.Surface.Advance(0);
            return matches.Count;
        }

        public void LengthenTexts(float scale)
        {
            staging.Surface.Advance(0);
            foreach (var text in ElementTree.Walk(staging.Surface.Root).OfType<TextElement>().Where(text => !string.IsNullOrEmpty(text.text) && !Controls.HoldsPassword(text)).ToList())
                undo.Change(text.text, PseudoTranslation.Lengthen(text.text, scale), ((INotifyValueChanged<string>)text).SetValueWithoutNotify);
        }

        static CallException Lacks(VisualElement element, string what) => new CallException(ErrorCode.InvalidArgument, $"{Controls.Label(element)} has no {what}.");

        // Choices come before the value that picks one of them.
        IEnumerable<(string Key, Action Apply)> Keys(StateChange change, VisualElement element)
        {
            var style = element.style;
            if (change.Items != null)
                yield return ("items", () => SetItems(element, change.Items));
            foreach (var path in change.Append)
                yield return ("append", () => Append(element, path));
            if (change.Text != null)
                yield return ("text", () => SetText(element, change.Text));
            if (change.Value != null)
                yield return ("value", () => FieldValues.Set(element, change.Value, staging.Project, undo));
            if (change.SelectedIndex is int index)
                yield return ("selectedIndex", () => Select(element, index));
            foreach (var name in change.AddClasses)
                yield return ("addClasses", () => undo.Change(element.ClassListContains(name), true, on => element.EnableInClassList(name, on)));
            foreach (var name in change.RemoveClasses)
                yield return ("removeClasses", () => undo.Change(element.ClassListContains(name), false, on => element.EnableInClassList(name, on)));
            if (change.Display is bool display)
                yield return ("display", () => undo.Change(style.display, display ? DisplayStyle.Flex : DisplayStyle.None, value => style.display = value));
            if (change.Visible is bool visible)
                yield return ("visible", () => undo.Change(style.visibility, visible ? Visibility.Visible : Visibility.Hidden, value => style.visibility = value));
            if (change.Enabled is bool enabled)
                yield return ("enabled", () => undo.Change(element.enabledSelf, enabled, element.SetEnabled));
            foreach (var state in change.Pseudo)
                yield return ("pseudo", () => SetPseudo(element, state));
            if (change.Style.Count > 0)
                yield return ("style", () => staging.TemporaryStyles.Apply(element, change.Style, staging.Project, undo));
        }

        void SetText(VisualElement element, string text)
        {
            var (old, set) = element switch
            {
                TextElement label => (label.text, new Action<string>(value => label.text = value)),
                TextField field => (field.value, value => field.value = value),
                BaseBoolField toggle => (toggle.text, value => toggle.text = value),
                Foldout foldout => (foldout.text, value => foldout.text = value),
                GroupBox group => (group.text, value => group.text = value),
                HelpBox help => (help.text, value => help.text = value),
                ProgressBar bar => (bar.title, value => bar.title = value),
                _ => throw Lacks(element, "text of its own"),
            };
            undo.Change(old, text, set);
        }

        void Select(VisualElement element, int index)
        {
            var (old, count, set) = element switch
            {
                PopupField<string> popup => (popup.index, popup.choices.Count, new Action<int>(value => popup.index = value)),
                RadioButtonGroup group => (group.value, group.Query<RadioButton>().ToList().Count, value => group.value = value),
                EnumField { value: not null } field when Enum.GetValues(field.value.GetType()) is var members =>
                    (Array.IndexOf(members, field.value), members.Length, value => field.value = (Enum)members.GetValue(Math.Max(0, value))),
                BaseVerticalCollectionView list => (list.selectedIndex, list.itemsSource?.Count ?? 0, value => list.selectedIndex = value),
#if UNITY_6000_0_OR_NEWER
                TabView tabs => (tabs.selectedTabIndex, tabs.Children().OfType<Tab>().Count(), value => tabs.selectedTabIndex = value),
#endif
                _ => throw Lacks(element, "choices"),
            };
            if (index < -1 || index >= count)
                throw Lacks(element, $"choice {index}, only {count} choices. Supply them with items");
            if (element is BaseVerticalCollectionView view && view.selectedIndices.ToList() is { Count: > 1 } several)
                undo.Push(() => view.SetSelection(several));
            undo.Change(old, index, set);
        }

        void SetItems(VisualElement element, List<string> items)
        {
            switch (element)
            {
                case PopupField<string> popup:
                    undo.Change(popup.choices, items, choices => popup.choices = choices);
                    break;
                case RadioButtonGroup group:
                    undo.Change(group.choices?.ToList() ?? new List<string>(), items, choices => group.choices = choices);
                    break;
                case ListView list:
                    // Emptied first, so that the owner's callbacks never meet our rows, nor ours theirs.
                    var selection = list.selectedIndices.ToList();
                    undo.Push(() => list.SetSelectionWithoutNotify(selection));
                    undo.Change<IList>(list.itemsSource, new List<string>(), source => list.itemsSource = source);
                    undo.Change(list.unbindItem, null, unbind => list.unbindItem = unbind);
                    undo.Change(list.bindItem, (row, i) => BindRow(row, items[i]), bind => list.bindItem = bind);
                    if (list.makeItem == null)
                        undo.Change<Func<VisualElement>>(null, () => new Label(), make => list.makeItem = make);
                    undo.Change<IList>(list.itemsSource, items, source => list.itemsSource = source);
                    break;
                default:
                    throw Lacks(element, "rows or choices that text can fill");
            }
        }

        static void BindRow(VisualElement row, string text)
        {
            if (row.Q<TextElement>() is TextElement label)
                label.text = text;
        }

        void Append(VisualElement element, string path)
        {
            if (staging.Stage.Target.IsLive)
                throw new CallException(ErrorCode.InvalidArgument, "Only documents can be appended to.");
            if (element.contentContainer == null)
                throw Lacks(element, "room for children");
            element.Add(staging.Project.LoadDocument(path, staging.MayAct, staging.Diagnostics).Asset.Instantiate());
        }

        void SetPseudo(VisualElement element, Pseudo state)
        {
            switch (state)
            {
                case Pseudo.Enabled or Pseudo.Disabled:
                    undo.Change(element.enabledSelf, state == Pseudo.Enabled, element.SetEnabled);
                    break;
                case Pseudo.Checked when element is BaseBoolField or Foldout:
                    FieldValues.Set(element, true, staging.Project, undo);
                    break;
                case Pseudo.Hover:
                    foreach (var covered in ElementTree.Ancestors(element).Prepend(element))
                        PseudoStates.Raise(covered, state, undo);
                    break;
                case Pseudo.Focus when element.delegatesFocus:
                    // Real focus would go to the field's input, and mark everything from there up to the field.
                    var input = ElementTree.Walk(element).FirstOrDefault(inner => inner.focusable && inner.tabIndex >= 0 && !inner.delegatesFocus);
                    foreach (var link in input == null ? Enumerable.Empty<VisualElement>() : ElementTree.Ancestors(input).Prepend(input).TakeWhile(link => link != element))
                        PseudoStates.Raise(link, state, undo);
                    PseudoStates.Raise(element, state, undo);
                    break;
                default:
                    PseudoStates.Raise(element, state, undo);
                    break;
            }
        }
    }
}
