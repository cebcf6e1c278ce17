using System;
using System.Threading.Tasks;

namespace UiHub.Scenes
{
    /// <summary>The finished frame, with every camera and overlay in it.</summary>
    internal sealed class PlayerScreen : UnityScreen
    {
        protected override async Task<PixelBuffer> Grab(ITicks ticks)
        {
            AccessButton.Captures++;
            try
            {
                return await new GameFrames(new AfterDrawing(), ticks).Run(Gpu.ReadScreen);
            }
            finally
            {
                AccessButton.Captures--;
            }
        }

        sealed class AfterDrawing : UnityGameLoop
        {
            public override void Post(Action work) => FramePump.Instance.PostAfterDrawing(work);
        }
    }
}
