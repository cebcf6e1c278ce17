using System;
using System.Threading.Tasks;

namespace UiHub.Scenes
{
    /// <summary>The finished frame, with every camera and overlay in it.</summary>
    internal sealed class PlayerScreen : UnityScreen
    {
        protected override Task<PixelBuffer> Grab(ITicks ticks) => new GameFrames(new AfterDrawing(), ticks).Run(Gpu.ReadScreen);

        sealed class AfterDrawing : UnityGameLoop
        {
            public override void Post(Action work) => FramePump.Instance.PostAfterDrawing(work);
        }
    }
}
