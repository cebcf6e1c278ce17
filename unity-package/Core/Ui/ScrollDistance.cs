using System;

namespace UiHub.Ui
{
    internal static class ScrollDistance
    {
        /// <summary>The least scrolling that shows as much of a span as fits a viewport from 0 to <paramref name="room"/>. Zero without a layout.</summary>
        public static float ToShow(float start, float end, float room) =>
            float.IsFinite(start + end + room) ? Math.Clamp(0, Math.Min(start, end - room), Math.Max(start, end - room)) : 0;
    }
}
