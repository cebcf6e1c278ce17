using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;
using UnityEngine;
using UnityEngine.UIElements;

namespace UiHub.Ui
{
    /// <summary>A UIDocument, or the PanelRenderer that succeeds it.</summary>
    internal sealed class PanelTarget : LiveTarget
    {
        readonly Component component;

        PanelTarget(Component component)
        {
            this.component = component;
        }

        public override Object Owner => component;

        public override string Name => component.name;

        public override string Path
        {
            get
            {
                var names = new List<string>();
                for (var transform = component.transform; transform != null; transform = transform.parent)
                    names.Insert(0, transform.name);
                return $"{component.gameObject.scene.name}/{string.Join("/", names)}";
            }
        }

        public override VisualElement Root =>
            component == null ? null
            : component is UIDocument document ? document.rootVisualElement
            : (VisualElement)UnityInternals.RendererRoot.Get(component);

        public override PanelSettings Settings =>
            component is UIDocument document ? document.panelSettings : (PanelSettings)UnityInternals.RendererSettings.Get(component);

        // A panel in world space has no screen, and none has a size before Unity first updates it.
        public override bool IsOnScreen => !IsInWorld && Root.panel.visualTree.layout.height > 0;

        public override Viewport OwnSize =>
            IsOnScreen ? InPlace().Size
            : IsInWorld && Root.layout.size is { x: > 0, y: > 0 } size ? new Viewport { Width = Mathf.CeilToInt(size.x), Height = Mathf.CeilToInt(size.y) }
            : new Viewport { Width = 1280, Height = 720 };

        bool IsInWorld => RuntimePanels.IsInWorld(Settings);

        public static IEnumerable<LiveTarget> All()
        {
            IEnumerable<Component> components = Resources.FindObjectsOfTypeAll<UIDocument>();
            if (UnityInternals.RendererRoot.Exists && UnityInternals.RendererSettings.Exists)
                components = components.Concat(Resources.FindObjectsOfTypeAll(UnityInternals.RendererRoot.DeclaringType).Cast<Component>());
            return components.Select(component => new PanelTarget(component)).Where(target => target.Root?.panel != null && target.Settings != null);
        }

        public override bool IsSkin(StyleSheet sheet) => sheet == Settings.themeStyleSheet;

        public override void Unpin(UndoStack undo)
        {
            base.Unpin(undo);
            if (!IsInWorld)
                return;

            // With these Unity gives the root its size, turns it over and shrinks it to world units.
            var style = Root.style;
            undo.Change(style.width, StyleKeyword.Null, value => style.width = value);
            undo.Change(style.height, StyleKeyword.Null, value => style.height = value);
            undo.Change(style.transformOrigin, StyleKeyword.Null, value => style.transformOrigin = value);
            undo.Change(style.translate, StyleKeyword.Null, value => style.translate = value);
            undo.Change(style.rotate, StyleKeyword.Null, value => style.rotate = value);
            undo.Change(style.scale, StyleKeyword.Null, value => style.scale = value);
        }

        public override Task Prepare(Purpose purpose, CallContext call, UndoStack undo)
        {
            if (purpose == Purpose.Input && IsInWorld)
                throw new CallException(ErrorCode.Unsupported, $"'{Name}' is drawn in world space, where ui_interact cannot aim. Use its UXML file as the target.");
            Panels.Layout(Root.panel);
            return Task.CompletedTask;
        }

        public override Surface InPlace() => new PanelSurface(this);
    }
}
