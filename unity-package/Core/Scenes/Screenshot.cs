using System;
using System.Threading.Tasks;
using Newtonsoft.Json.Linq;
using UiHub.Tools;

namespace UiHub.Scenes
{
    internal interface IScreen
    {
        Task<PixelBuffer> Capture(ITicks ticks);

        byte[] EncodePng(PixelBuffer image);

        byte[] EncodeJpeg(PixelBuffer image);
    }

    internal sealed class ScreenshotParams
    {
        [McpDescription("The longest side of the picture, from 64 to 8000. A larger screen is shrunk to fit.")]
        public int MaxSize { get; set; } = 1568;
    }

    /// <summary>The <c>screenshot</c> task.</summary>
    internal static class Screenshot
    {
        public const int MinSide = 64;
        public const int MaxSide = 8000;

        /// <summary>A larger PNG would pass 1 MB once in base64, so it is sent as JPEG.</summary>
        public const int MaxPngBytes = 700_000;

        public static async Task<JObject> Take(IScreen screen, ScreenshotParams args, CallContext call)
        {
            var maxSide = Arguments.InRange("maxSize", args.MaxSize, MinSide, MaxSide);
            var whole = await screen.Capture(new CallTicks(call));
            var image = whole.Fitted(maxSide);
            var png = screen.EncodePng(image);
            if (png.Length <= MaxPngBytes) call.AddPicture(png);
            else call.AddPicture(screen.EncodeJpeg(image), "image/jpeg");
            return new JObject
            {
                ["width"] = image.Width,
                ["height"] = image.Height,
                ["screenWidth"] = whole.Width,
                ["screenHeight"] = whole.Height,
                ["scale"] = Math.Round((double)image.Width / whole.Width, 4),
            };
        }
    }
}
