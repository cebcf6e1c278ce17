using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using UnityEngine;

namespace UiHub.Ui
{
    /// <summary>Shows a known document in one theme, by the same path as a hub's calls. A check throws what it saw.</summary>
    internal sealed class SwatchChecks
    {
        const string Document = "Packages/com.uihub.unity/Editor/SelfTest/Swatch.uxml";
        const int Width = 240;
        const int Height = 200;

        readonly UiSession session = new UiSession(new EditorUi(), "self-test");
        readonly string theme;

        public SwatchChecks(string theme)
        {
            this.theme = theme;
        }

        public IEnumerable<(string Name, bool NeedsGraphics, Func<Task> Run)> All => new (string, bool, Func<Task>)[]
        {
            ("layout", false, Layout),
            ("text measurement", false, Text),
            ("rules and source lines", false, Origins),
            ("hover and time", false, Transition),
            ("click and type", false, Input),
            ("colour and orientation", true, () => Corners(Width)),
            ("tiles", true, () => Corners(Gpu.TileSide + 100)),
            ("transparency", true, Transparency),
            ("crop", true, Crop),
        };

        static Selector Named(string name) => new Selector { Alternatives = new List<List<SelectorPart>> { new List<SelectorPart> { new SelectorPart { Name = name } } } };

        static Node Find(Frame frame, string name) => frame.Nodes.Single(node => node.Name == name);

        static CallContext NewCall() => new CallContext("self-test", "self-test", CancellationToken.None);

        static void Expect(string what, object expected, object actual)
        {
            if (Json.Write(expected) != Json.Write(actual))
                throw new InvalidOperationException($"{what} should be {Json.Write(expected)} but is {Json.Write(actual)}");
        }

        static void ExpectPixel(Frame frame, CallContext call, int x, int y, int tolerance, params int[] expected)
        {
            var piece = frame.Pieces.Single(p => x >= p.X && x < p.X + p.Width && y >= p.Y && y < p.Y + p.Height);
            using var undo = new UndoStack();
            var texture = Gpu.Temporary(new Texture2D(1, 1), undo);
            texture.LoadImage(call.Pictures[piece.Blob].Data);
            Color32 color = texture.GetPixel(x - piece.X, piece.Height - 1 - (y - piece.Y));
            var actual = new int[] { color.r, color.g, color.b, color.a };
            if (actual.Zip(expected, (a, b) => Math.Abs(a - b)).Max() > tolerance)
                Expect($"the pixel at {x},{y}", expected, actual);
        }

        Stage NewStage() => new Stage { Target = new Target { Path = Document }, Theme = theme, Background = new[] { 255, 255, 255, 255 } };

        async Task<(Frame Frame, CallContext Call)> View(Action<ViewRequest> adjust)
        {
            var request = new ViewRequest { Stage = NewStage(), Viewports = { new Viewport { Width = Width, Height = Height } } };
            adjust(request);
            var call = NewCall();
            var reply = await Viewer.View(session, request, call);
            Expect("the list of diagnostics", Array.Empty<Diagnostic>(), reply.Diagnostics);
            return (reply.Frames.Single(), call);
        }

        async Task Layout()
        {
            var (frame, _) = await View(request => request.Want.Styles.AddRange(new[] { "background-color", "position" }));
            var corner = Find(frame, "bottom-right");
            Expect("the last corner", Area.Of(Width - 20, Height - 20, 20, 20), corner.Bounds);
            Expect("its style", new[] { "#0B1015", "absolute" }, corner.Styles.Values);
        }

        async Task Text()
        {
            var caption = Find((await View(_ => { })).Frame, "caption");
            Expect("that the caption clips", true, caption.Clips);
            Expect("that it needs twice its width", true, caption.TextFit?.NeededWidth > 60);
        }

        async Task Origins()
        {
            var (frame, _) = await View(request => request.Want.Rules = true);
            var corner = Find(frame, "top-left");
            var strongest = frame.Rules[corner.Rules.Last()];
            Expect("the corner's line", 3, corner.Source?.Line);
            Expect("its strongest rule", new object[] { "#top-left", 2, "left" }, new object[] { strongest.Selector, strongest.Source?.Line, strongest.Declarations[0].Name });
        }

        async Task Transition()
        {
            foreach (var (time, width) in new (double?, int)[] { (0, 20), (250, 30), (null, 60) })
            {
                var (frame, _) = await View(request =>
                {
                    request.Stage.State.Add(new StateChange { Selector = Named("top-left"), Pseudo = { Pseudo.Hover } });
                    request.Stage.TimeMs = time;
                });
                Expect($"the hovered width after {time?.ToString() ?? "all"} ms", width, Mathf.RoundToInt(Find(frame, "top-left").Bounds.Width));
            }
        }

        async Task Input()
        {
            using var undo = new UndoStack();
            var (call, styles) = (NewCall(), new List<string>());
            var target = await session.Open(NewStage(), new Viewport { Width = Width, Height = Height }, call, undo);
            var before = await target.Describe(styles, call);
            await target.Deliver(new UiInput { Action = InputAction.Click, Ref = Find(before, "switch").Ref }, call);
            await target.Deliver(new UiInput { Action = InputAction.Type, Ref = Find(before, "field").Ref, Text = "a 名!" }, call);
            await target.Deliver(new UiInput { Action = InputAction.Key, Key = "Backspace" }, call);
            var after = await target.Describe(styles, call);
            Expect("the values", new object[] { true, "a 名" }, new[] { Find(after, "switch").Value, Find(after, "field").Value });
        }

        async Task Corners(int width)
        {
            var (frame, call) = await View(request => (request.Want.Pixels, request.Viewports[0].Width) = (true, width));
            ExpectPixel(frame, call, 10, 10, 1, 255, 0, 0, 255);
            ExpectPixel(frame, call, width - 10, 10, 1, 0, 255, 0, 255);
            ExpectPixel(frame, call, 10, Height - 10, 1, 0, 0, 255, 255);
            ExpectPixel(frame, call, width - 10, Height - 10, 1, 11, 16, 21, 255);
            ExpectPixel(frame, call, width - 21, Height - 10, 1, 255, 255, 255, 255);
        }

        async Task Transparency()
        {
            var (frame, call) = await View(request => (request.Want.Pixels, request.Stage.Background) = (true, new int[4]));
            ExpectPixel(frame, call, 110, 10, 3, 200, 100, 40, 128);
            ExpectPixel(frame, call, 150, 10, 0, 0, 0, 0, 0);
        }

        async Task Crop()
        {
            var (frame, call) = await View(request => (request.Want.Pixels, request.Selector) = (true, Named("bottom-left")));
            Expect("the pieces", new[] { new Piece { Y = Height - 20, Width = 20, Height = 20 } }, frame.Pieces);
            ExpectPixel(frame, call, 1, Height - 19, 1, 0, 0, 255, 255);
        }
    }
}
