using System;
using UiHub.Ui;
using UnityEngine;
using UnityEngine.UI;

namespace UiHub.Scenes
{
    internal sealed class UguiText : ITextSupport
    {
        public string Label(GameObject target) => target.TryGetComponent<Text>(out var label) ? label.text : null;

        public UnityTextField Field(GameObject target) => target.TryGetComponent<InputField>(out var input) ? new UguiField(input) : null;

        public void Describe(GameObject target, Widget widget)
        {
            if (!target.TryGetComponent<Text>(out var label) || !label.enabled) return;
            var needed = label.resizeTextForBestFit || !target.activeInHierarchy ? (Vector2?)null : new Vector2(label.preferredWidth, label.preferredHeight);
            var lettering = widget.Lettering = UnityScenes.LetteringOf(widget, label.rectTransform.rect, label.color * label.canvasRenderer.GetColor(), label.fontSize, needed);
            lettering.Align = UssValues.Keyword(label.alignment.ToString());
            lettering.Wraps = label.horizontalOverflow == HorizontalWrapMode.Wrap;
            lettering.Truncates = label.verticalOverflow == VerticalWrapMode.Truncate;
        }

        sealed class UguiField : UnityTextField
        {
            readonly InputField input;

            public UguiField(InputField input) => this.input = input;

            public override Component Component => input;

            public override bool ReadOnly => input.readOnly;

            public override bool Editing => input.isFocused;

            public override bool MultiLine => input.lineType == InputField.LineType.MultiLineNewline;

            protected override bool IsPassword => input.inputType == InputField.InputType.Password;

            protected override Component Label => input.textComponent;

            protected override Func<Component, string> Reader => component => component == null ? null : ((InputField)component).text ?? "";

            protected override string Value { get => input.text; set => input.text = value; }

            /// <summary>The setter validates as typing does, and unlike key events it keeps emoji and works on phones.</summary>
            public override void Append(string text)
            {
                input.text += text;
                input.MoveTextEnd(false);
                input.ForceLabelUpdate();
            }

            public override void Submit()
            {
                input.onSubmit?.Invoke(input.text);
                if (Alive) Deactivate();
            }

            protected override void Process(Event keyDown)
            {
                input.ProcessEvent(keyDown);
                input.ForceLabelUpdate();
            }

            protected override void Deactivate() => input.DeactivateInputField();
        }
    }
}
