using System.Collections.Generic;
using UiHub.Tools;

namespace UiHub.Scenes
{
    internal class ObjectParams
    {
        [McpDescription("The object's path, from scene_traverse or find_objects.")]
        public string Path { get; set; }

        [McpDescription("The `id` that was listed with the path. The call fails if another object has taken its place.")]
        public string Id { get; set; }
    }

    internal sealed class ClickParams : ObjectParams
    {
        [McpDescription("Click the object that shows this text, looking under `path` if that is given.")]
        public string Text { get; set; }

        [McpDescription("Which of several objects with that text, from 0.")]
        public int? Index { get; set; }
    }

    internal sealed class InputTextParams : ObjectParams
    {
        [McpDescription("What to type. Without `path` it goes to the focused field.", Required = true)]
        public string Text { get; set; }

        [McpDescription("Empty the field first.")]
        public bool Clear { get; set; } = true;

        [McpDescription("Submit the field afterwards, as Enter does.")]
        public bool Submit { get; set; }
    }

    internal sealed class SendKeyParams : ObjectParams
    {
        [McpDescription("One character, or a name as in the DOM: Enter, Escape, Tab, Space, ArrowDown, F1.", Required = true)]
        public string Key { get; set; }

        public List<KeyModifier> Modifiers { get; set; }

        [McpDescription("How long to hold the key, up to 10000.")]
        public int HoldMs { get; set; }
    }

    internal class PointParams : ObjectParams
    {
        [McpDescription("Pixels from the left of the screen. Give `x` and `y`, or `path` for an object's centre.")]
        public float? X { get; set; }

        [McpDescription("Pixels from the top of the screen.")]
        public float? Y { get; set; }
    }

    internal sealed class LongPressParams : PointParams
    {
        [McpDescription("Up to 10000.")]
        public int DurationMs { get; set; } = 800;
    }

    internal sealed class SwipeParams : PointParams
    {
        [McpDescription("How far to move right.")]
        public float Dx { get; set; }

        [McpDescription("How far to move down.")]
        public float Dy { get; set; }

        [McpDescription("Up to 10000.")]
        public int DurationMs { get; set; } = 300;
    }
}
