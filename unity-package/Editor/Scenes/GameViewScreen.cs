using System.Threading.Tasks;
using UnityEditor;
using UnityEngine;

namespace UiHub.Scenes
{
    /// <summary>The texture that the Game view shows, which has every camera and overlay in it, playing or not.</summary>
    internal sealed class GameViewScreen : UnityScreen
    {
        protected override async Task<PixelBuffer> Grab(ITicks ticks)
        {
            var view = Application.isBatchMode ? null : (EditorWindow)UnityInternals.MainPlayModeView.Call(null);
            RequireOpen(view);

            // A hidden tab is not drawn.
            using var undo = new UndoStack();
            if (!view.hasFocus)
            {
                Tabs.RefuseToInterrupt(view);
                Tabs.BringForward(view, undo);
                await ticks.Next();
                RequireOpen(view);
            }
            UnityInternals.RepaintImmediately.Call(view);
            return Copy((RenderTexture)UnityInternals.PlayModeTexture.Get(view));
        }

        static void RequireOpen(EditorWindow view)
        {
            if (view == null || !Tabs.HasView(view))
            {
                throw new CallException(ErrorCode.WrongMode, "No Game view is open. Call open_window with `type: \"GameView\"`; batch mode has none.");
            }
        }

        static PixelBuffer Copy(RenderTexture source)
        {
            if (source == null || !source.IsCreated())
            {
                throw new CallException(ErrorCode.WrongMode, "The Game view has not been drawn yet. Restore the Editor's window if it is minimised, and try again.");
            }

            // The blit turns an HDR view into the bytes of a display, and changes nothing otherwise.
            var image = Gpu.Read(source.width, source.height, Gpu.IsLinear, target => Graphics.Blit(source, target));

            // It is drawn as if it were the screen, so the Game view itself flips it on these devices.
            return SystemInfo.graphicsUVStartsAtTop ? image.Flipped() : image;
        }
    }
}
