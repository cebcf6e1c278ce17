using System;
using System.Threading.Tasks;
using UnityEngine;

namespace UiHub.Scenes
{
    /// <summary>The finished frame, with every camera and overlay in it.</summary>
    internal sealed class PlayerScreen : UnityScreen
    {
        protected override Task<ScreenImage> Grab(ITicks ticks) => new GameFrames(new AfterDrawing(), ticks).Run(() => Read(null, Screen.width, Screen.height));

        sealed class AfterDrawing : UnityGameLoop
        {
            public override void Post(Action work) => FramePump.Instance.PostAfterDrawing(work);
        }
    }
}
