using UnityEngine;
using UnityEngine.UIElements;
using Direction = UnityEngine.UIElements.NavigationMoveEvent.Direction;

namespace UiHub.Ui
{
    /// <summary>Turns input into the events of a panel, which finds their target by itself.</summary>
    internal static class PanelEvents
    {
        public static void Send(IPanel panel, Event input)
        {
            // Read first, because a handler may mark the input as used. The plain type depends on the state
            // that IMGUI was last left in, and may be Ignore.
            var (type, key, modifiers) = (input.rawType, input.keyCode, input.modifiers);
            var focused = panel.focusController.focusedElement;
            Dispatch(panel, type switch
            {
                EventType.MouseDown => PointerDownEvent.GetPooled(input),
                EventType.MouseUp => PointerUpEvent.GetPooled(input),
                EventType.KeyDown => KeyDownEvent.GetPooled(input),
                EventType.KeyUp => KeyUpEvent.GetPooled(input),
                _ => (EventBase)PointerMoveEvent.GetPooled(input),
            });

            // An Editor panel derives these from keys. At run time the input system does, but a text
            // field has already acted on Tab if the focus has moved.
            if (type == EventType.KeyDown && panel.contextType == ContextType.Player && panel.focusController.focusedElement == focused)
                Dispatch(panel, Navigation(key, modifiers));
        }

        static EventBase Navigation(KeyCode key, EventModifiers modifiers) => key switch
        {
            KeyCode.Return or KeyCode.Space => NavigationSubmitEvent.GetPooled(modifiers),
            KeyCode.Escape => NavigationCancelEvent.GetPooled(modifiers),
            KeyCode.Tab => NavigationMoveEvent.GetPooled((modifiers & EventModifiers.Shift) != 0 ? Direction.Previous : Direction.Next, modifiers),
            KeyCode.LeftArrow => NavigationMoveEvent.GetPooled(Direction.Left, modifiers),
            KeyCode.RightArrow => NavigationMoveEvent.GetPooled(Direction.Right, modifiers),
            KeyCode.UpArrow => NavigationMoveEvent.GetPooled(Direction.Up, modifiers),
            KeyCode.DownArrow => NavigationMoveEvent.GetPooled(Direction.Down, modifiers),
            _ => null,
        };

        static void Dispatch(IPanel panel, EventBase pooled)
        {
            using (pooled)
            {
                if (pooled != null)
                    panel.visualTree.SendEvent(pooled);
            }
        }
    }
}
