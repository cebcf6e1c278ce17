using System;
using System.Linq;
using System.Threading.Tasks;
using UiHub.Scenes;
using UnityEngine;
using UnityEngine.UIElements;

namespace UiHub.Ui
{
    /// <summary>What lies over a scene's panel on the game's screen: another panel, or a canvas.</summary>
    internal static class PanelCover
    {
        static SceneHost Scene => UnityScenes.Host;

        static bool IsRunning => Scene.Loop != null && Scene.Loop.Halted == null;

        /// <summary>Aims and acts inside a frame of the game where the surface is part of one, since only there do its raycasts hit.</summary>
        public static async Task InFrame(Surface surface, CallContext call, Action act)
        {
            if (surface is not PanelSurface || !IsRunning)
            {
                act();
                return;
            }
            await new GameFrames(Scene.Loop, new CallTicks(call)).Do(() =>
            {
                if (surface.IsGone)
                    throw new CallException(ErrorCode.StaleTarget, "The target was closed or hidden before this step. Call ui_list_targets.");
                act();
            });
        }

        /// <summary>Names what would get the pointer in place of the panel at one of its points, or gives null.</summary>
        public static string At(Surface surface, Vector2 point)
        {
            if (surface is not PanelSurface)
                return null;
            var onScreen = PanelTarget.All().Where(target => target.IsOnScreen && target.Settings.targetTexture == null).ToList();
            var own = onScreen.Find(target => target.Root.panel == surface.Panel)?.Settings;
            if (own == null)
                return null;

            var pixel = point * surface.Scale;
            foreach (var other in onScreen.Where(target => target.Settings.sortingOrder > own.sortingOrder && target.Settings.targetDisplay == own.targetDisplay))
            {
                var panel = other.Root.panel;
                if (panel.Pick(pixel / Panels.ScaleOf(panel)) is VisualElement hit && other.Root.Contains(hit))
                    return $"{Controls.Label(hit)} of the panel '{other.Name}'";
            }

            // The event system sees a panel as one object, and ranks that among the canvases.
            if (!IsRunning || Scene.UserInterface?.Present != true || !UnityInternals.PanelSelectable.Exists)
                return null;
            var self = GameObjectNode.Of((GameObject)UnityInternals.PanelSelectable.Get(surface.Panel));
            var top = self == null ? null : Scene.UserInterface.Hit(new ScreenPoint(pixel.x, pixel.y));
            return top == null || top.Id == self.Id ? null : ScenePaths.Describe(Scene.Graph, top);
        }
    }
}
