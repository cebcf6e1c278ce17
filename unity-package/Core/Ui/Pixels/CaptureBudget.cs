namespace UiHub.Ui
{
    /// <summary>Counts one call's pixels before they are drawn.</summary>
    internal sealed class CaptureBudget
    {
        long spent;

        public void Spend(PixelRect rect)
        {
            spent += (long)rect.Width * rect.Height;
            if (spent > Limits.MaxCapturePixels)
                throw new CallException(ErrorCode.TooLarge, $"The capture is over {Limits.MaxCapturePixels / 1_000_000} megapixels. Ask for fewer widths, or give a selector.");
        }
    }
}
