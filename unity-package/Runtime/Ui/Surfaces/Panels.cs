using System;
using System.Collections;
using System.Linq;
using UnityEngine;
using UnityEngine.UIElements;
using static UiHub.UnityInternals;

namespace UiHub.Ui
{
    /// <summary>The steps of a panel's frame, which Unity normally takes by itself.</summary>
    internal static class Panels
    {
        public static float ScaleOf(IPanel panel) => PanelScaling.Usable((float)PanelScale.Get(panel) * (float)PixelsPerPoint.Get(panel));

        public static void SetScale(IPanel panel, float scale) => PanelScale.Set(panel, scale / (float)PixelsPerPoint.Get(panel));

        public static void Layout(IPanel panel) => ValidateLayout.Call(panel);

        /// <summary>Until the undo, Unity does not know of the panel: it neither ticks nor draws it, and sends it no input.</summary>
        public static void Unlist(IPanel panel, UndoStack undo)
        {
            var panels = (IDictionary)(PanelList.Exists ? PanelList : OldPanelList).Get(null);
            var id = panels.Keys.Cast<object>().Single(key => panels[key] == panel);
            undo.Change(true, false, isListed =>
            {
                if (isListed)
                    panels[id] = panel;
                else
                    panels.Remove(id);
                SortPanelsAgain.Call(null);
            });
        }

        /// <summary>Unity would do this in the first repaint, where a multi-column list then rebuilds the rows that were just described.</summary>
        public static void ApplyViewData(IPanel panel)
        {
            if (RestoreViewData.Exists)
                RestoreViewData.Call(panel);
        }

        /// <summary>Also sets the time from which new transitions start.</summary>
        public static void Animate(IPanel panel) => UpdateAnimations.Call(panel);

        /// <summary>Runs scheduled items, bindings and animations, then lays out.</summary>
        public static void Tick(IPanel panel)
        {
            try
            {
                RunTimers(panel);
            }
            catch (Exception error) when (error is not CallException)
            {
                // A custom control that misses its game must not hide the rest of the screen.
                Debug.LogException(error);
            }
            Layout(panel);
        }

        /// <summary>Draws the panel's root over a background, stretched to this many pixels.</summary>
        public static PixelBuffer Draw(IPanel panel, int width, int height, Color32 background)
        {
            using var undo = new UndoStack();
            var style = panel.visualTree.style;
            undo.Change<StyleColor>(style.backgroundColor, (Color)background, color => style.backgroundColor = color);
            var isRuntime = panel.contextType == ContextType.Player;
            if (!isRuntime && PlayModeTint.Exists)
                undo.Change(PlayModeTint.Get(null), Color.white, tint => PlayModeTint.Set(null, tint));

            // Editor panels output gamma values whatever the project's colour space is.
            var linear = isRuntime && Gpu.IsLinear && !DrawsGamma(panel);
            var pixels = Gpu.Read(width, height, linear, target =>
            {
                // An Editor panel draws into the active texture, and a runtime panel into its own.
                if (isRuntime)
                    undo.Change(PanelTexture.Get(panel), target, texture => PanelTexture.Set(panel, texture));
                if (RepaintWithEvent.Exists)
                    RepaintWithEvent.Call(panel, new Event { type = EventType.Repaint });
                else
                    Repaint.Call(panel);
#if UNITY_6000_0_OR_NEWER
                Render.Call(panel);
#endif
            });

            if (background.a == 255)
                pixels.MakeOpaque();
            else
                pixels.Unpremultiply(linear);
            return pixels;
        }

        static void RunTimers(IPanel panel)
        {
            if (TickPanel.Exists)
            {
                TickPanel.Call(panel);
                return;
            }
            RunScheduled.Call(Scheduler.Get(panel));
            UpdateBindings.Call(panel);
            if (UpdateDataBinding.Exists)
                UpdateDataBinding.Call(panel);
            Animate(panel);
        }

        static bool DrawsGamma(IPanel panel) => Painter.Exists && ForcesGamma.Exists && (bool)ForcesGamma.Get(Painter.Get(panel));
    }
}
