using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;
using UnityEditor;
using UnityEngine;
using UnityEngine.UIElements;

namespace UiHub.Ui
{
    /// <summary>An open Editor window, its tab shown or not.</summary>
    internal sealed class WindowTarget : LiveTarget
    {
        readonly EditorWindow window;

        WindowTarget(EditorWindow window)
        {
            this.window = window;
        }

        public override Object Owner => window;

        public override string Name => string.IsNullOrEmpty(window.titleContent?.text) ? window.GetType().Name : window.titleContent.text;

        public override string Path => window.GetType().FullName;

        public override VisualElement Root => window == null ? null : window.rootVisualElement;

        public override bool IsOnScreen => Root.panel != null && Root.layout.height > 0;

        public override Viewport OwnSize => Vector2Int.RoundToInt(IsOnScreen ? Root.layout.size : window.position.size) is var size && size.x > 0 && size.y > 0
            ? new Viewport { Width = size.x, Height = size.y }
            : new Viewport { Width = 640, Height = 480 };

        // Our own window is left out: an agent must not be able to grant itself access, or join a hub.
        public static IEnumerable<LiveTarget> All() => Resources.FindObjectsOfTypeAll<EditorWindow>()
            .Where(window => window is not HubWindow && UnityInternals.WindowHost.Exists && Tabs.HasView(window))
            .Select(window => new WindowTarget(window));

        public override bool IsSkin(StyleSheet sheet) => sheet == EditorPanels.Skin(dark: true) || sheet == EditorPanels.Skin(dark: false);

        public override async Task Prepare(Purpose purpose, CallContext call, UndoStack undo)
        {
            if (!window.hasFocus && MustBeInFront(purpose))
            {
                if (!call.MayAct)
                    throw OutOfSight();
                if (purpose != Purpose.Input)
                    Tabs.RefuseToInterrupt(window);
                Tabs.BringForward(window, undo);

                // CreateGUI may be put off by a tick, and its scheduled work by another.
                await call.NextTick();
                await call.NextTick();
            }
            if (Root?.panel != null)
                Panels.Layout(Root.panel);
        }

        public override Surface InPlace() => new WindowSurface(window);

        // A hidden tab that has been built can be shown offscreen, but without its IMGUI.
        bool MustBeInFront(Purpose purpose) => purpose == Purpose.Input
            || Root.hierarchy.childCount == 0
            || (purpose == Purpose.ViewAsItIs && Root.Q<IMGUIContainer>() != null && !Tabs.WouldInterrupt(window));
    }
}
