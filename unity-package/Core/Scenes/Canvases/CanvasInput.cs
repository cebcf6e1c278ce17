using System;
using System.Linq;
using System.Threading.Tasks;
using Newtonsoft.Json.Linq;
using UiHub.Ui;

namespace UiHub.Scenes
{
    /// <summary>Delivers one input of the hub's to a canvas. Its element is found, hit-tested and pressed within one frame of the game.</summary>
    internal sealed class CanvasInput
    {
        const int MaxChoicesListed = 20;

        readonly SceneHost host;
        readonly IUserInterface ui;
        readonly Func<CanvasTree> readTree;
        readonly CanvasHover hover;
        readonly ITicks ticks;
        readonly GameFrames frames;

        public CanvasInput(SceneHost host, Func<CanvasTree> readTree, CanvasHover hover, ITicks ticks)
        {
            (this.host, ui, this.readTree, this.hover, this.ticks) = (host, host.UserInterface, readTree, hover, ticks);
            frames = new GameFrames(host.Loop, ticks);
        }

        public async Task Deliver(UiInput input)
        {
            await (input.Action switch
            {
                InputAction.Click => InView(input, (_, entry) => Click(entry)),
                InputAction.Hover => InView(input, (_, entry) => hover.MoveTo(Aim(entry))),
                InputAction.Type => Type(input),
                InputAction.Key => Key(input),
                InputAction.SetValue => InFrame(input, (_, entry) => SetValue(entry, input.Value)),
                InputAction.Scroll => InFrame(input, (tree, entry) => Scroll(tree, entry, input)),
                _ => Drag(input),
            });
            await frames.Settle();
        }

        static CallException Unfit(CanvasEntry entry, string problem) => new CallException(ErrorCode.NotInteractable, $"{entry} {problem}");

        static NotReadyException NotYet(CanvasEntry entry, string problem) => new NotReadyException(ErrorCode.NotInteractable, $"{entry} {problem}");

        static void Scroll(CanvasTree tree, CanvasEntry entry, UiInput input)
        {
            var view = tree.Lineage(entry).FirstOrDefault(link => link.Widget.ScrollBy != null) ?? throw Unfit(entry, "is in nothing that scrolls. Select a ScrollRect, or something in one.");
            view.Widget.ScrollBy(input.Dx, input.Dy);
        }

        // The game has run since the driver looked, so its checks are made again.
        Task InFrame(UiInput input, Action<CanvasTree, CanvasEntry> act) => frames.Do(() =>
        {
            var tree = readTree();
            Readiness.Require(new Frame { Nodes = tree.ConvertAll(each => each.Node) }, input, centre: null);
            var entry = tree.ByRef(input.Ref);
            if (entry.Source == null)
                throw Unfit(entry, "is the whole screen. Select something on a canvas, or use the task tap_screen.");
            if (!ui.Present)
                throw NotYet(entry, "takes no input, because the scene has no active EventSystem. Add one.");
            act(tree, entry);
        });

        // What was scrolled in can be hit only once it has been drawn.
        async Task InView(UiInput input, Action<CanvasTree, CanvasEntry> act)
        {
            await InFrame(input, (_, entry) => ui.ScrollIntoView(entry.Source));
            await InFrame(input, act);
        }

        ScreenPoint Aim(CanvasEntry entry)
        {
            var (node, size) = (entry.Source, host.Loop.ScreenSize);
            if (ui.Centre(node) is not ScreenPoint point || !point.IsWithin(size))
                throw NotYet(entry, "is off the screen. Bring it into view first.");
            var hit = ui.Hit(point) ?? throw NotYet(entry, "does not take the pointer at its centre. Check its Raycast Target, its masks, its CanvasGroups and its canvas's raycaster.");

            // A caption passes the pointer on to its control. What belongs to no control may be reached through its parent or a child.
            var reaches = hit.Id == node.Id || (ui.Receiver(node) is ISceneNode control ? ui.Receiver(hit)?.Id == control.Id : hit.IsWithin(node) || node.IsWithin(hit));
            return reaches ? point : throw new NotReadyException(
                ErrorCode.Covered, $"{ScenePaths.Describe(host.Graph, hit)} would get the input meant for {entry}. Close or move it first.");
        }

        IPointer Press(ScreenPoint point)
        {
            hover.Leave();
            return ui.Press(point);
        }

        ISceneNode Control(CanvasEntry entry) => ui.Receiver(entry.Source) ?? throw Unfit(entry, "is no control, and is in none. Select one that is.");

        ITextField Editable(CanvasEntry entry) => ui.TextField(Control(entry)) is var field && field?.ReadOnly == true ? throw Unfit(entry, "is read-only.") : field;

        void Click(CanvasEntry entry)
        {
            Control(entry);
            Press(Aim(entry)).Release();
        }

        async Task Type(UiInput input)
        {
            var (field, clicked) = default((ITextField, CanvasEntry));
            await InView(input, (_, entry) =>
            {
                (field, clicked) = (Editable(entry) ?? throw Unfit(entry, "is not a text field. Select one."), entry);
                Click(entry);
            });

            // A field starts editing late in the frame that it was clicked in.
            await frames.Do(() =>
            {
                if (!field.Alive)
                    throw Unfit(clicked, "was destroyed on being clicked, so nothing was typed.");
                if (input.Clear)
                    field.Clear();
                var before = field.Length;
                field.Append(input.Text ?? "");
                Readiness.RequireTyped(input, clicked.ToString(), hasChanged: !field.Alive || field.Length != before);
            });
        }

        async Task Key(UiInput input)
        {
            var key = new KeyPress(input.Key ?? "");
            if (input.Ref != null)
            {
                await InFrame(input, (_, entry) =>
                {
                    if (Control(entry) is var control && ui.Focused?.Id != control.Id)
                        ui.Focus(control);
                });
            }
            await new SceneInput(host, ticks).SendKey(new SendKeyParams { Key = key.Name, Modifiers = input.Modifiers });
        }

        async Task Drag(UiInput input)
        {
            var (pointer, start, end) = default((IPointer, ScreenPoint, ScreenPoint));
            await InView(input, (tree, entry) =>
            {
                start = Aim(entry);
                var goal = input.To == null ? new Point { X = start.X, Y = start.Y } : tree.ByRef(input.To).Node.Bounds.Centre();
                end = new ScreenPoint(goal.X + input.Dx, goal.Y + input.Dy);
                pointer = Press(start);
            });
            await frames.Holding(pointer.Release, async () =>
            {
                for (var move = 1; move <= SceneInput.MinSwipeMoves; move++)
                {
                    var share = (float)move / SceneInput.MinSwipeMoves;
                    await frames.Do(() => pointer.Move(new ScreenPoint(start.X + (end.X - start.X) * share, start.Y + (end.Y - start.Y) * share)));
                }
            });
        }

        void SetValue(CanvasEntry entry, JToken value)
        {
            value ??= "";
            var text = ValueConversion.Text(value);
            if (Editable(entry) is ITextField field)
            {
                field.Clear();
                field.Append(text);
                Readiness.RequireTyped(new UiInput { Text = text }, entry.ToString(), hasChanged: !field.Alive || field.Length > 0);
                return;
            }

            var widget = ui.Read(Control(entry));
            if (widget.SetValue == null)
                throw Unfit(entry, "has no value. Select a toggle, slider, dropdown or text field.");
            var converted = widget.Choices == null ? ValueConversion.TryConvert(value, widget.Value.GetType())
                : widget.Choices.ToList().IndexOf(text) is var index and >= 0 ? index
                : null;
            if (converted is null or float.NaN)
            {
                var takes = widget.Choices != null ? "one of " + string.Join(", ", widget.Choices.Take(MaxChoicesListed)) : widget.Value is bool ? "true or false" : "a number";
                throw new CallException(ErrorCode.InvalidArgument, $"{entry} takes {takes}, not {Excerpt.Quote(text)}.");
            }
            widget.SetValue(converted);
        }
    }
}
