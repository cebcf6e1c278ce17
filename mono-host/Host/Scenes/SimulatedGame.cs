using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;
using UiHub.Logs;

namespace UiHub.Scenes
{
    /// <summary>Stands in for Unity under the scene tasks: objects are boxes on an 800 by 600 screen, later ones on top.</summary>
    internal sealed class SimulatedGame : ISceneGraph, IGameLoop, IUserInterface, IScreen
    {
        readonly Queue<Action> pending = new Queue<Action>();

        public SimulatedGame(params SimulatedObject[] roots) => Objects = roots.ToList();

        public List<SimulatedObject> Objects { get; }

        /// <summary>What the pointer did, as <c>down (1, 2)</c>, <c>move (3, 4)</c> and <c>up</c>.</summary>
        public List<string> PointerEvents { get; } = new List<string>();

        public string ActiveScene => "MainMenu";

        public IReadOnlyList<string> SceneNames => Objects.Select(root => root.Scene).Distinct().ToList();

        public string Halted { get; set; }

        public ScreenPoint ScreenSize => new ScreenPoint(800, 600);

        public bool Present => true;

        public bool ReadsDevices { get; set; }

        public ISceneNode Focused { get; private set; }

        public SceneHost Host(LogBuffer logs) => new SceneHost
        {
            Graph = this,
            ComponentsOf = node => Of(node).Components(),
            Loop = this,
            Screen = this,
            UserInterface = this,
            Logs = logs,
        };

        public void RunFrame()
        {
            for (var due = pending.Count; due > 0; due--) pending.Dequeue()();
        }

        public IReadOnlyList<ISceneNode> Roots() => Objects;

        public void Post(Action work) => pending.Enqueue(work);

        public ISceneNode Hit(ScreenPoint point) => Objects.SelectMany(root => root.Subtree).LastOrDefault(each =>
            each.Active && each.Box is var (x, y, width, height) && point.X >= x && point.X < x + width && point.Y >= y && point.Y < y + height);

        public ISceneNode Receiver(ISceneNode node) => Ancestry(node).FirstOrDefault(each => each.OnClick != null || each.Field != null);

        public ISceneNode DisabledBy(ISceneNode control) => Ancestry(control).FirstOrDefault(each => !each.Interactable);

        /// <summary>Nothing here scrolls.</summary>
        public void ScrollIntoView(ISceneNode node)
        {
        }

        public ScreenPoint? Centre(ISceneNode node) =>
            Ancestry(node).FirstOrDefault(each => each.Box != null)?.Box is var (x, y, width, height) ? new ScreenPoint(x + width / 2, y + height / 2) : (ScreenPoint?)null;

        public IPointer Press(ScreenPoint point)
        {
            PointerEvents.Add($"down {point}");
            Focused = Receiver(Hit(point));
            return new Pointer(this, Of(Focused));
        }

        public void Focus(ISceneNode node) => Focused = node;

        public ITextField TextField(ISceneNode node) => Of(node).Field;

        public bool Navigate(KeyPress key)
        {
            var submit = key.Name == "Enter" ? Of(Focused)?.OnClick : null;
            submit?.Invoke();
            return submit != null;
        }

        public Task<PixelBuffer> Capture(ITicks ticks) => throw NoGraphics();

        public byte[] EncodePng(PixelBuffer image) => throw NoGraphics();

        public byte[] EncodeJpeg(PixelBuffer image) => throw NoGraphics();

        static CallException NoGraphics() => new CallException(ErrorCode.NoGraphics, "This host has no Editor and draws nothing. Capture a real Editor or Player.");

        static SimulatedObject Of(ISceneNode node) => (SimulatedObject)node;

        static IEnumerable<SimulatedObject> Ancestry(ISceneNode node)
        {
            for (var each = Of(node); each != null; each = each.Owner) yield return each;
        }

        sealed class Pointer : IPointer
        {
            readonly SimulatedGame game;
            SimulatedObject pressed;

            public Pointer(SimulatedGame game, SimulatedObject pressed)
            {
                this.game = game;
                this.pressed = pressed;
            }

            public void Move(ScreenPoint to)
            {
                game.PointerEvents.Add($"move {to}");
                pressed = null;
            }

            public void Release()
            {
                game.PointerEvents.Add("up");
                if (pressed != null && game.DisabledBy(pressed) == null) pressed.OnClick?.Invoke();
            }
        }
    }
}
