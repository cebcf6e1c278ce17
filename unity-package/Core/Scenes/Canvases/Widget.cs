using System;
using System.Collections.Generic;
using UiHub.Ui;

namespace UiHub.Scenes
{
    /// <summary>What one object of a canvas draws and does by itself. Lengths are pixels of the game's screen, and colours <c>#RRGGBB[AA]</c>.</summary>
    internal sealed class Widget
    {
        /// <summary>The component that says best what it is.</summary>
        public string Type = "GameObject";
        public Role Role;

        /// <summary>Null where no camera sees it.</summary>
        public Area? Bounds;
        public float Degrees;

        /// <summary>It is a canvas that is switched off.</summary>
        public bool Undrawn;
        public bool TakesPointer;
        public bool Clips;
        public float Opacity = 1;

        /// <summary>Null unless it is a flat colour.</summary>
        public string Fill;

        /// <summary>The name of its picture, or null.</summary>
        public string Image;

        /// <summary>Null unless it draws its text.</summary>
        public Lettering Lettering;

        /// <summary>A toggle's bool, a slider's float, or the int that picks one of the <see cref="Choices"/>.</summary>
        public object Value;
        public IReadOnlyList<string> Choices;

        /// <summary>Takes a value of the same type, and notifies the game.</summary>
        public Action<object> SetValue;

        /// <summary>Null unless it is a scroll view. Positive numbers show what is to the right and below.</summary>
        public Action<float, float> ScrollBy;
    }

    /// <summary>How a text is drawn.</summary>
    internal sealed class Lettering
    {
        public string Color;
        public float FontSize;

        /// <summary>As <c>upper-left</c> or <c>middle-center</c>.</summary>
        public string Align = "upper-left";
        public bool Wraps;

        /// <summary>Lines that do not fit are left out.</summary>
        public bool Truncates;
        public bool HasEllipsis;

        /// <summary>It has an outline or a shadow, so its colour alone does not say how well it reads.</summary>
        public bool HasEdge;

        /// <summary>Its needed width is that of one unbroken line. Null for a text that sizes its font to fit.</summary>
        public TextFit Fit;
    }
}
