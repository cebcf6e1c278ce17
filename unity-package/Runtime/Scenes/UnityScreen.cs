using System.Threading.Tasks;
using UnityEngine;
using UnityEngine.Experimental.Rendering;
using UnityEngine.Rendering;

namespace UiHub.Scenes
{
    internal abstract class UnityScreen : IScreen
    {
        const int JpegQuality = 85;

        public Task<ScreenImage> Capture(ITicks ticks) => SystemInfo.graphicsDeviceType == GraphicsDeviceType.Null
            ? throw new CallException(ErrorCode.NoGraphics, "Unity runs without a graphics device. Start it without -nographics.")
            : Grab(ticks);

        public byte[] EncodePng(ScreenImage image) =>
            ImageConversion.EncodeArrayToPNG(image.Pixels, GraphicsFormat.R8G8B8A8_UNorm, (uint)image.Width, (uint)image.Height);

        public byte[] EncodeJpeg(ScreenImage image) =>
            ImageConversion.EncodeArrayToJPG(image.Pixels, GraphicsFormat.R8G8B8A8_UNorm, (uint)image.Width, (uint)image.Height, 0, JpegQuality);

        protected abstract Task<ScreenImage> Grab(ITicks ticks);

        /// <summary>Reads a render texture, or with null the frame that has just been drawn.</summary>
        protected static ScreenImage Read(RenderTexture source, int width, int height)
        {
            var earlier = RenderTexture.active;
            var copy = new Texture2D(width, height, TextureFormat.RGBA32, mipChain: false) { hideFlags = HideFlags.HideAndDontSave };
            try
            {
                RenderTexture.active = source;
                copy.ReadPixels(new Rect(0, 0, width, height), 0, 0, recalculateMipMaps: false);
                return new ScreenImage(width, height, copy.GetRawTextureData());
            }
            finally
            {
                RenderTexture.active = earlier;
                Object.DestroyImmediate(copy);
            }
        }
    }
}
