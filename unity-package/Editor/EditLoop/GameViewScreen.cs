using System.Threading.Tasks;
using UiHub.Scenes;
using UnityEditor;
using UnityEditorInternal;
using UnityEngine;

namespace UiHub.EditLoop
{
    /// <summary>The texture that the Game view shows, which has every camera and overlay in it, playing or not.</summary>
    internal sealed class GameViewScreen : UnityScreen
    {
        protected override async Task<ScreenImage> Grab(ITicks ticks)
        {
            var view = Application.isBatchMode ? null : (EditorWindow)UnityInternals.MainPlayModeView.Call(null);
            if (view == null) throw new CallException(ErrorCode.WrongMode, "No Game view is open. Call open_window with `type: \"GameView\"`; batch mode has none.");

            // A hidden tab is not drawn. It is shown for a tick and then put back, unless that would interrupt the owner.
            var covering = view.hasFocus ? null : (EditorWindow)UnityInternals.ShownTab.Get(UnityInternals.WindowHost.Get(view));
            if (covering != null && covering == EditorWindow.focusedWindow && InternalEditorUtility.isApplicationActive)
            {
                throw new CallException(ErrorCode.WrongMode, "The Game view is behind the tab that its owner is working in. Call open_window with `type: \"GameView\"` first.");
            }
            try
            {
                if (covering != null)
                {
                    view.ShowTab();
                    await ticks.Next();
                }
                UnityInternals.RepaintImmediately.Call(view);
                return Copy((RenderTexture)UnityInternals.PlayModeTexture.Get(view));
            }
            finally
            {
                if (covering != null) covering.ShowTab();
            }
        }

        static ScreenImage Copy(RenderTexture source)
        {
            if (source == null || !source.IsCreated())
            {
                throw new CallException(ErrorCode.WrongMode, "The Game view has not been drawn yet. Restore the Editor's window if it is minimised, and try again.");
            }

            // The blit turns an HDR view into the bytes of a display, and changes nothing otherwise.
            var earlier = RenderTexture.active;
            var plain = RenderTexture.GetTemporary(source.width, source.height, 0, RenderTextureFormat.ARGB32, RenderTextureReadWrite.sRGB);
            var wasSrgbWrite = GL.sRGBWrite;
            try
            {
                GL.sRGBWrite = QualitySettings.activeColorSpace == ColorSpace.Linear;
                Graphics.Blit(source, plain);
                var image = Read(plain, source.width, source.height);

                // It is drawn as if it were the screen, so the Game view itself flips it on these devices.
                return SystemInfo.graphicsUVStartsAtTop ? image.Flipped() : image;
            }
            finally
            {
                GL.sRGBWrite = wasSrgbWrite;
                RenderTexture.active = earlier;
                RenderTexture.ReleaseTemporary(plain);
            }
        }
    }
}
