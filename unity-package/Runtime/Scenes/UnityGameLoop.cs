using System;
using UnityEngine;

namespace UiHub.Scenes
{
    internal class UnityGameLoop : IGameLoop
    {
        public virtual string Halted => null;

        public ScreenPoint ScreenSize => new ScreenPoint(Screen.width, Screen.height);

        /// <summary>Unity's own screen points count from the bottom.</summary>
        public static Vector2 ToUnity(ScreenPoint point) => new Vector2(point.X, Screen.height - point.Y);

        public static ScreenPoint FromUnity(Vector2 point) => new ScreenPoint(point.x, Screen.height - point.y);

        public virtual void Post(Action work) => FramePump.Instance.Post(work);
    }
}
