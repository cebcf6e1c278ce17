using System;
using UnityEngine;
using UnityEngine.UIElements;
using Object = UnityEngine.Object;

namespace UiHub.Ui
{
    internal static class RuntimePanels
    {
        /// <summary>A panel like those of these settings, which are left untouched. With none, a point is a pixel.</summary>
        public static OffscreenSurface Create(PanelSettings template, ThemeStyleSheet theme, UndoStack undo)
        {
            // Destroying the settings disposes their panel.
            var settings = Gpu.Temporary(NewSettings(template, theme), undo);
            if (template == null)
                settings.scaleMode = PanelScaleMode.ConstantPixelSize;
            if (UnityInternals.RenderMode.Exists)
                UnityInternals.RenderMode.Set(settings, Enum.ToObject(UnityInternals.RenderMode.ValueType, 0));
            settings.targetTexture = null;
            settings.themeStyleSheet = theme;
            settings.clearDepthStencil = true;
            settings.clearColor = false;

            var root = (VisualElement)UnityInternals.SettingsRoot.Get(settings);
            undo.Push(root.Clear);
            UnityInternals.ApplySettings.Call(settings);
            return new OffscreenSurface(root.panel, viewport => PanelScaling.Usable(settings.scale * ModeScale(settings, viewport)));
        }

        /// <summary>A copy of the template, or default settings where that is null.</summary>
        public static PanelSettings NewSettings(PanelSettings template, ThemeStyleSheet theme)
        {
            // New settings ask the Editor for a default theme, which it would write into the project.
            using var undo = new UndoStack();
            if (Application.isEditor)
                undo.Change(UnityInternals.DefaultThemeMaker.Get(null), new Func<ThemeStyleSheet>(() => theme), maker => UnityInternals.DefaultThemeMaker.Set(null, maker));
            return template == null ? ScriptableObject.CreateInstance<PanelSettings>() : Object.Instantiate(template);
        }

        static float ModeScale(PanelSettings settings, Viewport viewport)
        {
            var width = (float)viewport.Width / settings.referenceResolution.x;
            var height = (float)viewport.Height / settings.referenceResolution.y;
            return (settings.scaleMode, settings.screenMatchMode) switch
            {
                (PanelScaleMode.ConstantPixelSize, _) => 1,
                (PanelScaleMode.ConstantPhysicalSize, _) => PanelScaling.Physical(settings.referenceDpi, settings.fallbackDpi),
                (_, PanelScreenMatchMode.Expand) => PanelScaling.Expand(width, height),
                (_, PanelScreenMatchMode.Shrink) => PanelScaling.Shrink(width, height),
                _ => PanelScaling.Match(width, height, settings.match),
            };
        }
    }
}
