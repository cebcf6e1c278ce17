using System;

namespace UiHub.Ui
{
    /// <summary>
    /// Unity's native code copies a rectangle of a window's view, and does not say whether it counts
    /// pixels or points. This tells the two apart by the picture that comes back.
    /// </summary>
    internal static class ViewGrab
    {
        /// <param name="scale">The view's pixels per point.</param>
        /// <param name="grab">Asks for the view's size in points times its argument, into a black buffer of the view's size in pixels.</param>
        public static PixelBuffer Whole(float scale, Func<float, PixelBuffer> grab)
        {
            var pixels = grab(scale);

            // Read as points, that rectangle overshot, and there is nothing right of this column. A real view has its tab's menu there.
            var edge = (int)Math.Ceiling(pixels.Width / scale) + 1;
            if (scale > 1 && pixels.IsFlatFrom(edge) && grab(1) is var inPoints && (pixels.IsBlack() || !inPoints.IsFlatFrom(edge)))
                pixels = inPoints;

            if (pixels.IsBlack())
                throw new CallException(ErrorCode.WrongMode, "Unity has not drawn this window, as in batch mode or while it is minimised. Give a width, to capture its elements offscreen.");
            pixels.MakeOpaque();
            return pixels;
        }
    }
}
