using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.EventSystems;
using UnityEngine.UI;

namespace UiHub.Scenes
{
    /// <summary>Hit tests and delivers input through the scene's EventSystem, whichever input module it has.</summary>
    internal sealed class UguiInterface : IUserInterface
    {
        static readonly Dictionary<string, (MoveDirection, Vector2)> Moves = new Dictionary<string, (MoveDirection, Vector2)>
        {
            ["ArrowLeft"] = (MoveDirection.Left, Vector2.left),
            ["ArrowRight"] = (MoveDirection.Right, Vector2.right),
            ["ArrowUp"] = (MoveDirection.Up, Vector2.up),
            ["ArrowDown"] = (MoveDirection.Down, Vector2.down),
        };

        public bool Present => EventSystem.current != null;

        public ISceneNode Focused => GameObjectNode.Of(EventSystem.current.currentSelectedGameObject);

        public bool ReadsDevices => EventSystem.current.currentInputModule is BaseInputModule module && module.GetType().Name == "InputSystemUIInputModule";

        public ISceneNode Hit(ScreenPoint point) => GameObjectNode.Of(UguiPointer.Raycast(UnityGameLoop.ToUnity(point)).gameObject);

        public ISceneNode Receiver(ISceneNode node)
        {
            for (var at = GameObjectNode.TargetOf(node).transform; at != null; at = at.parent)
            {
                // A control whose component is off still counts, so that it is reported as disabled and not passed over.
                var receives = at.TryGetComponent<Selectable>(out _)
                    || ExecuteEvents.CanHandleEvent<IPointerClickHandler>(at.gameObject)
                    || ExecuteEvents.CanHandleEvent<IPointerDownHandler>(at.gameObject);
                if (receives) return GameObjectNode.Of(at);
            }
            return null;
        }

        public ISceneNode DisabledBy(ISceneNode control)
        {
            if (!GameObjectNode.TargetOf(control).TryGetComponent<Selectable>(out var selectable)) return null;
            if (!selectable.enabled || !selectable.interactable) return control;
            if (selectable.IsInteractable()) return null;
            return GameObjectNode.Of(selectable.GetComponentsInParent<CanvasGroup>().FirstOrDefault(group => group.enabled && !group.interactable)) ?? control;
        }

        public void ScrollIntoView(ISceneNode node)
        {
            var target = GameObjectNode.TargetOf(node).transform;
            foreach (var scroll in target.GetComponentsInParent<ScrollRect>())
            {
                if (!scroll.enabled || scroll.content == null || target == scroll.content || !target.IsChildOf(scroll.content)) continue;
                var viewport = scroll.viewport != null ? scroll.viewport : (RectTransform)scroll.transform;
                Vector2 centre = viewport.InverseTransformPoint(WorldCentre(target));
                if (viewport.rect.Contains(centre)) continue;

                var shift = viewport.rect.center - centre;
                scroll.StopMovement();
                scroll.content.position += viewport.TransformVector(scroll.horizontal ? shift.x : 0, scroll.vertical ? shift.y : 0, 0);
                if (scroll.horizontal) scroll.horizontalNormalizedPosition = Mathf.Clamp01(scroll.horizontalNormalizedPosition);
                if (scroll.vertical) scroll.verticalNormalizedPosition = Mathf.Clamp01(scroll.verticalNormalizedPosition);
            }
        }

        public ScreenPoint? Centre(ISceneNode node)
        {
            var target = GameObjectNode.TargetOf(node).transform;
            var world = WorldCentre(target);
            var canvas = target.GetComponentInParent<Canvas>();
            var root = canvas != null ? canvas.rootCanvas : null;
            if (root != null && (root.renderMode == RenderMode.ScreenSpaceOverlay || (root.renderMode == RenderMode.ScreenSpaceCamera && root.worldCamera == null)))
            {
                return UnityGameLoop.FromUnity(world);
            }

            var camera = root != null && root.worldCamera != null ? root.worldCamera : Camera.main;
            if (camera == null) return null;
            var onScreen = camera.WorldToScreenPoint(world);
            return onScreen.z < 0 ? null : UnityGameLoop.FromUnity(onScreen);
        }

        public IPointer Press(ScreenPoint point) => new UguiPointer(UnityGameLoop.ToUnity(point));

        public void Focus(ISceneNode node) => EventSystem.current.SetSelectedGameObject(GameObjectNode.TargetOf(node));

        public ITextField TextField(ISceneNode node) => UnityScenes.FieldOf(GameObjectNode.TargetOf(node));

        public bool Navigate(KeyPress key)
        {
            var system = EventSystem.current;
            var selected = system.currentSelectedGameObject;
            if (selected == null || !system.sendNavigationEvents) return false;
            if (key.Name is "Enter" or "Space") return ExecuteEvents.Execute(selected, new BaseEventData(system), ExecuteEvents.submitHandler);
            if (key.Name == "Escape") return ExecuteEvents.Execute(selected, new BaseEventData(system), ExecuteEvents.cancelHandler);
            return Moves.TryGetValue(key.Name, out var move)
                && ExecuteEvents.Execute(selected, new AxisEventData(system) { moveDir = move.Item1, moveVector = move.Item2 }, ExecuteEvents.moveHandler);
        }

        static Vector3 WorldCentre(Transform target) => target is RectTransform box ? box.TransformPoint(box.rect.center)
            : target.TryGetComponent<Renderer>(out var renderer) ? renderer.bounds.center
            : target.position;

#if UNITY_EDITOR
        [UnityEditor.InitializeOnLoadMethod]
#endif
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        static void Register()
        {
            UnityScenes.Host.UserInterface = new UguiInterface();
            UnityScenes.Add(new UguiText());

            // Play Mode may start without a reload, and run this again.
            Secrets.Shared.Searching -= FindPasswords;
            Secrets.Shared.Searching += FindPasswords;
        }

        static void FindPasswords(SearchScope scope)
        {
            if (scope == SearchScope.Everywhere)
            {
                foreach (var selectable in Selectable.allSelectablesArray) UnityScenes.HoldsSecret(selectable);
            }
            else if (EventSystem.current != null && EventSystem.current.currentSelectedGameObject is var selected && selected != null)
            {
                _ = UnityScenes.FieldOf(selected)?.IsSecret;
            }
        }
    }
}
