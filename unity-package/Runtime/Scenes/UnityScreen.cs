using System.Threading.Tasks;

namespace UiHub.Scenes
{
    internal abstract class UnityScreen : IScreen
    {
        public Task<PixelBuffer> Capture(ITicks ticks)
        {
            Gpu.Require();
            return Grab(ticks);
        }

        public byte[] EncodePng(PixelBuffer image) => Gpu.EncodePng(image);

        public byte[] EncodeJpeg(PixelBuffer image) => Gpu.EncodeJpeg(image);

        protected abstract Task<PixelBuffer> Grab(ITicks ticks);
    }
}
