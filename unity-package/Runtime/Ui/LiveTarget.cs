using System.Threading.Tasks;
using UnityEngine;
using UnityEngine.UIElements;

namespace UiHub.Ui
{
    internal enum Purpose
    {
        ViewAsItIs,

        /// <summary>At another size or in another theme.</summary>
        ViewElsewhere,
        Input,
    }

    /// <summary>UI that exists without us: an open window, or a panel in a scene.</summary>
    internal abstract class LiveTarget
    {
        /// <summary>The object whose id names this target.</summary>
        public abstract Object Owner { get; }

        public abstract string Name { get; }

        public abstract string Path { get; }

        /// <summary>Null once the target has gone. A UIDocument replaces its root whenever it is rebuilt.</summary>
        public abstract VisualElement Root { get; }

        /// <summary>Null for a window.</summary>
        public virtual PanelSettings Settings => null;

        /// <summary>Whether it can be looked at where it is. If not, it is moved to an offscreen surface.</summary>
        public abstract bool IsOnScreen { get; }

        /// <summary>The viewport that gives it, offscreen, the layout that it has at home.</summary>
        public abstract Viewport OwnSize { get; }

        /// <summary>Whether a sheet is the theme that it brings along, which a preview's theme replaces.</summary>
        public abstract bool IsSkin(StyleSheet sheet);

        /// <summary>Until the undo, takes off the styles that place its root at home, so that it fills another parent.</summary>
        public virtual void Unpin(UndoStack undo)
        {
            var style = Root.style;
            undo.Change(style.position, Position.Relative, value => style.position = value);
            undo.Change(style.left, StyleKeyword.Auto, value => style.left = value);
            undo.Change(style.top, StyleKeyword.Auto, value => style.top = value);
            undo.Change(style.right, StyleKeyword.Auto, value => style.right = value);
            undo.Change(style.bottom, StyleKeyword.Auto, value => style.bottom = value);
            undo.Change(style.flexGrow, 1f, value => style.flexGrow = value);
        }

        /// <summary>Makes sure that its elements exist, and that it is on screen if input is to follow.</summary>
        public abstract Task Prepare(Purpose purpose, CallContext call, UndoStack undo);

        /// <summary>Why a caller who only looks cannot see it while it is not on screen.</summary>
        public CallException OutOfSight() => new CallException(
            ErrorCode.WrongMode,
            $"'{Name}' is a hidden tab, in world space or not drawn yet. Showing it would move it for a moment, which needs `act`. Ask its owner to show it, or view its UXML file.");

        public abstract Surface InPlace();
    }
}
