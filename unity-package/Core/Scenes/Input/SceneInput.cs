using System;
using System.Threading.Tasks;
using Newtonsoft.Json.Linq;

namespace UiHub.Scenes
{
    /// <summary>The tasks that deliver input, for one call. Nothing is sent to what a user could not reach.</summary>
    internal sealed class SceneInput
    {
        public const int MaxHoldMs = 10_000;
        public const int MaxTypedLength = 16_000;

        /// <summary>However slow the frames, a swipe moves often enough to be seen as a drag.</summary>
        public const int MinSwipeMoves = 5;

        readonly ISceneGraph graph;
        readonly IGameLoop loop;
        readonly IUserInterface ui;
        readonly IInputDevices devices;
        readonly GameFrames frames;
        readonly ITicks ticks;

        public SceneInput(SceneHost host, ITicks ticks)
        {
            (graph, loop, ui, devices) = (host.Graph, host.Loop, host.UserInterface, host.Devices);
            frames = new GameFrames(loop, ticks);
            this.ticks = ticks;
        }

        bool HasUi => ui != null && ui.Present;

        public async Task<JObject> Click(ClickParams args)
        {
            Place Locate() => args.Text == null ? Resolve(args) : SceneSearch.ByText(ScenePaths.Resolve(graph, args.Path), args.Text, args.Index);

            var reply = await InView(Locate, Click);
            await frames.Settle();
            return reply;
        }

        public async Task<JObject> InputText(InputTextParams args)
        {
            Arguments.InRange("text.length", args.Text.Length, 0, MaxTypedLength);
            var (path, field) = await InView(() => args.Path == null ? FocusedPlace() : Resolve(args), place =>
            {
                var control = Control(place);
                var found = ui.TextField(control);
                if (found == null || found.ReadOnly)
                {
                    var problem = found == null ? "is not a text field. find_objects lists those by `component`" : "is read-only";
                    throw new CallException(ErrorCode.NotInteractable, $"{Excerpt.Quote(place.Path)} {problem}.");
                }
                return ((string)Click(place)["path"], found);
            });

            // A field starts editing late in the frame that it was clicked in.
            var text = await frames.Run(() =>
            {
                if (!field.Alive) throw new CallException(ErrorCode.StalePath, $"{Excerpt.Quote(path)} was destroyed on being clicked. Traverse again.");
                if (args.Clear) field.Clear();
                field.Append(args.Text);
                var typed = field.Text;
                if (args.Submit) field.Submit();
                return typed;
            });
            await frames.Settle();
            return new JObject { ["path"] = path, ["text"] = Excerpt.Of(text, NodePage.MaxTextLength) };
        }

        public async Task<JObject> SendKey(SendKeyParams args)
        {
            var key = new KeyPress(args.Key, args.Modifiers);
            var hold = Arguments.Milliseconds("holdMs", args.HoldMs, MaxHoldMs);
            if (args.Path != null) await frames.Do(() => Focus(Resolve(args)));

            var reply = new JObject { ["key"] = key.Name };
            var release = await frames.Run(() => PressKey(key, reply));
            await frames.Holding(release ?? (() => { }), () => release == null ? Task.CompletedTask : ticks.Delay(hold));
            return reply;
        }

        public Task<JObject> Tap(PointParams args) => Gesture(args, (pointer, start) => Task.CompletedTask);

        public Task<JObject> LongPress(LongPressParams args)
        {
            var duration = Arguments.Milliseconds("durationMs", args.DurationMs, MaxHoldMs);
            return Gesture(args, (pointer, start) => ticks.Delay(duration));
        }

        public Task<JObject> Swipe(SwipeParams args)
        {
            var duration = Arguments.Milliseconds("durationMs", args.DurationMs, MaxHoldMs);
            if (args.Dx == 0 && args.Dy == 0) throw new CallException(ErrorCode.InvalidArgument, "Give `dx` or `dy`: how far to swipe, in pixels.");
            return Gesture(args, async (pointer, start) =>
            {
                var began = ticks.Now;
                var share = 0f;
                for (var moves = 1; share < 1; moves++)
                {
                    var byTime = duration > TimeSpan.Zero ? (ticks.Now - began).TotalSeconds / duration.TotalSeconds : 1;
                    share = (float)Math.Min(1, Math.Min(byTime, (double)moves / MinSwipeMoves));
                    await frames.Do(() => pointer.Move(new ScreenPoint(start.X + args.Dx * share, start.Y + args.Dy * share)));
                }
            });
        }

        async Task<JObject> Gesture(PointParams args, Func<IPointer, ScreenPoint, Task> whileDown)
        {
            if (args.Path == null ? args.X == null || args.Y == null : args.X != null || args.Y != null)
            {
                throw new CallException(ErrorCode.InvalidArgument, "Give either `path`, or both `x` and `y`.");
            }
            var reply = new JObject();
            var (pointer, start) = args.Path == null
                ? await frames.Run(() => Press(OnScreen(new ScreenPoint(args.X.Value, args.Y.Value)), reply))
                : await InView(() => Resolve(args), place => Press(AimInside(place), reply));
            await frames.Holding(pointer.Release, () => whileDown(pointer, start));
            return reply;
        }

        /// <summary>What was scrolled in can be hit only once it has been drawn, so acting takes another frame.</summary>
        async Task<T> InView<T>(Func<Place> locate, Func<Place, T> act)
        {
            await frames.Do(() =>
            {
                var place = locate();
                RequireActive(place);
                if (HasUi) ui.ScrollIntoView(place.Node);
            });
            return await frames.Run(() => act(locate()));
        }

        JObject Click(Place place)
        {
            var control = Control(place);
            var point = Aim(place);
            var hit = ui.Hit(point);
            if (hit == null)
            {
                throw new CallException(
                    ErrorCode.NotInteractable,
                    $"Nothing takes the pointer at the centre of {Excerpt.Quote(place.Path)}. Check its Raycast Target, its masks, its CanvasGroups and its canvas's raycaster.");
            }
            if (ui.Receiver(hit)?.Id != control.Id) throw Covered(place, hit, point);

            var reply = new JObject { ["path"] = ScenePaths.PathOf(graph, control), ["x"] = point.X, ["y"] = point.Y };
            ui.Press(point).Release();
            return reply;
        }

        (IPointer, ScreenPoint) Press(ScreenPoint point, JObject reply)
        {
            var hit = HasUi ? ui.Hit(point) : null;
            reply["x"] = point.X;
            reply["y"] = point.Y;
            reply["via"] = hit != null ? "eventSystem" : "inputSystem";
            if (hit == null) return (RequireDevices($"No UI is at {point}").Press(point), point);

            reply["path"] = ScenePaths.PathOf(graph, hit);
            return (ui.Press(point), point);
        }

        /// <summary>Returns what lets go of the key, where it is held on a device.</summary>
        Action PressKey(KeyPress key, JObject reply)
        {
            var focused = HasUi ? ui.Focused : null;
            if (focused != null) reply["path"] = ScenePaths.PathOf(graph, focused);
            var field = focused == null ? null : ui.TextField(focused);
            if (field != null && field.Editing && key.Name != "Tab")
            {
                if (key.Name == "Enter" && !field.MultiLine) field.Submit();
                else field.Press(key);
                reply["via"] = "textField";
                return null;
            }

            var onDevice = devices != null && devices.Blocked == null;
            var arrivesAnyway = onDevice && HasUi && ui.ReadsDevices;
            var navigated = HasUi && !arrivesAnyway && ui.Navigate(key);
            reply["via"] = navigated ? "eventSystem" : "inputSystem";
            return navigated && !onDevice ? null : RequireDevices($"No selected control takes {key.Name}").Hold(key);
        }

        void Focus(Place place)
        {
            var control = Control(place);
            if (ui.Focused?.Id != control.Id) ui.Focus(control);
        }

        /// <summary>The enabled control that a press on this object is meant for.</summary>
        ISceneNode Control(Place place)
        {
            RequireActive(place);
            RequireUi();
            var name = Excerpt.Quote(place.Path);
            var control = ui.Receiver(place.Node)
                ?? throw new CallException(ErrorCode.NotInteractable, $"Neither {name} nor an ancestor handles the pointer. Aim at a control, or use tap_screen.");
            if (ui.DisabledBy(control) is ISceneNode cause)
            {
                var where = cause.Id == place.Node.Id ? "" : $" by {ScenePaths.Describe(graph, cause)}";
                throw new CallException(ErrorCode.NotInteractable, $"{name} is disabled{where}. Do what enables it first.");
            }
            return control;
        }

        /// <summary>A gesture may start on the object or on anything in it.</summary>
        ScreenPoint AimInside(Place place)
        {
            RequireUi();
            var point = Aim(place);
            var hit = ui.Hit(point);
            if (hit != null && !hit.IsWithin(place.Node) && !place.Node.IsWithin(hit)) throw Covered(place, hit, point);
            return point;
        }

        ScreenPoint Aim(Place place) => ui.Centre(place.Node) is ScreenPoint centre && IsOnScreen(centre)
            ? centre
            : throw new CallException(ErrorCode.NotInteractable, $"{Excerpt.Quote(place.Path)} is off the screen. Bring it into view first.");

        ScreenPoint OnScreen(ScreenPoint point) => IsOnScreen(point)
            ? point
            : throw new CallException(ErrorCode.InvalidArgument, $"{point} is off the screen, which runs from (0, 0) at the top left to {loop.ScreenSize}.");

        bool IsOnScreen(ScreenPoint point) => point.IsWithin(loop.ScreenSize);

        Place Resolve(ObjectParams args) => ScenePaths.ResolveObject(graph, args.Path, args.Id);

        Place FocusedPlace() => (HasUi && ui.Focused is ISceneNode focused ? Place.Of(graph, focused) : null)
            ?? throw new CallException(ErrorCode.InvalidArgument, "Nothing has the focus, so give `path`.");

        CallException Covered(Place place, ISceneNode hit, ScreenPoint point) => new CallException(
            ErrorCode.Covered,
            $"{Excerpt.Quote(place.Path)} is covered at {point} by {ScenePaths.Describe(graph, hit)}. Close or move that first.");

        void RequireUi()
        {
            if (ui == null) throw new CallException(ErrorCode.Unsupported, "This project has no uGUI package. Use ui_interact for UI Toolkit, or tap_screen.");
            if (!ui.Present) throw new CallException(ErrorCode.NotInteractable, "The scene has no active EventSystem, so its UI takes no input. Add one.");
        }

        IInputDevices RequireDevices(string situation)
        {
            if (devices == null)
            {
                throw new CallException(
                    ErrorCode.Unsupported,
                    $"{situation}, and the old Input Manager cannot be simulated. Aim at a control, or enable the Input System package.");
            }
            return devices.Blocked is string reason ? throw new CallException(ErrorCode.WrongMode, $"{situation}. {reason}") : devices;
        }

        static void RequireActive(Place place)
        {
            if (place.Node.Active) return;
            var cause = place;
            while (!cause.Parent.IsTop && !cause.Parent.Node.Active) cause = cause.Parent;
            var because = cause == place ? "" : $", because {Excerpt.Quote(cause.Path)} is";
            throw new CallException(ErrorCode.NotInteractable, $"{Excerpt.Quote(place.Path)} is inactive{because}. Open the screen that shows it first.");
        }
    }
}
