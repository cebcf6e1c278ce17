using System.Linq;
using UnityEngine;
using UnityEngine.UIElements;

namespace UiHub.Ui
{
    /// <summary>The left mouse button. A press never outlasts a method, because Unity keeps that state for the whole process.</summary>
    internal static class Pointer
    {
        const int DragMoves = 8;

        /// <summary>Scrolls to the element and returns its centre, if a pointer there would reach it.</summary>
        public static Vector2 Aim(Staging staging, TreeEntry entry)
        {
            var (surface, element) = (staging.Surface, entry.Element);
            Scrolling.Reveal(element);
            var bounds = element.worldBound;
            if (!element.visible || !(bounds.width > 0 && bounds.height > 0))
                throw new NotReadyException(ErrorCode.NotInteractable, $"{entry} {(element.visible ? "has no size" : "is hidden")}. Call ui_explain to see why.");

            var centre = bounds.center;
            var clipper = ElementTree.Ancestors(element).FirstOrDefault(ancestor => Controls.Clips(ancestor) && !ancestor.worldBound.Contains(centre));
            if (clipper != null || !surface.Screen.Contains(centre))
                throw new NotReadyException(ErrorCode.NotInteractable, $"The centre of {entry} is outside {(clipper == null ? "the viewport" : Controls.Label(clipper))}. Use a larger size, or mend the layout.");

            var hit = surface.Panel.PickAll(centre, null);
            if (hit == null || (hit == surface.Panel.visualTree && hit != element))
                throw new NotReadyException(ErrorCode.NotInteractable, $"{entry} ignores the pointer. Select the control around it.");

            // A caption that ignores the pointer passes it on to its control.
            if (hit != element && !element.Contains(hit) && !(element.pickingMode == PickingMode.Ignore && hit.Contains(element)))
                throw new NotReadyException(ErrorCode.Covered, $"{Controls.Label(hit)} ({staging.Refs.Of(hit)}) would get the input meant for {entry}. Close or move it first.");
            if (PanelCover.At(surface, centre) is string cover)
                throw new NotReadyException(ErrorCode.Covered, $"{cover} would get the input meant for {entry}. Close or move it first.");

            // Outside a window, an IMGUI control that ends its event early leaves IMGUI's stack open in 2022.3.
            if (hit is IMGUIContainer && surface is OffscreenSurface)
                throw new CallException(ErrorCode.NotInteractable, $"{entry} is drawn with IMGUI, which takes input only in an open window. Use a setValue step, or that window.");
            return centre;
        }

        public static void Hover(Surface surface, Vector2 point) => Send(surface, EventType.MouseMove, point);

        public static void Click(Surface surface, Vector2 point)
        {
            Hover(surface, point);
            Send(surface, EventType.MouseDown, point);
            Send(surface, EventType.MouseUp, point);
        }

        public static void Drag(Surface surface, Vector2 from, Vector2 to)
        {
            Hover(surface, from);
            Send(surface, EventType.MouseDown, from);
            for (var move = 1; move <= DragMoves; move++)
                Send(surface, EventType.MouseDrag, Vector2.Lerp(from, to, (float)move / DragMoves), (to - from) / DragMoves);
            Send(surface, EventType.MouseUp, to);
        }

        static void Send(Surface surface, EventType type, Vector2 point, Vector2 delta = default) =>
            surface.Send(new Event { type = type, mousePosition = point, delta = delta, button = 0, clickCount = type == EventType.MouseDown || type == EventType.MouseUp ? 1 : 0 });
    }
}
