using System.Linq;
using System.Threading.Tasks;

namespace UiHub.Ui
{
    /// <summary>Answers <c>ui.targets</c>, <c>ui.view</c> and <c>ui.interact</c>.</summary>
    internal sealed class UiMethods
    {
        readonly Engine engine;
        readonly Chore publishing = new Chore(Clock.Now);

        public UiMethods(Engine engine, IUiProject project)
        {
            this.engine = engine;
            Session = new UiSession(project, engine.SessionId);
        }

        public UiSession Session { get; }

        public UiMethods Install()
        {
            engine.AddMethod<NoParameters>("ui.targets", _ => Effect.Look, (_, call) => Task.FromResult<object>(Session.Targets()));
            engine.AddMethod<ViewRequest>("ui.view", request => request.Effect, async (request, call) => await Viewer.View(Session, request, call));
            engine.AddMethod<InteractRequest>("ui.interact", _ => Effect.Act, async (request, call) => await Interactor.Interact(Session, request, call));
            Secrets.Shared.Searching += new PasswordSearch(Session.Project).Run;
            return this;
        }

        /// <summary>Tells the hub which live targets are open, now and then. Call it on each tick.</summary>
        public void PublishWindows() => publishing.RunIfDue(() =>
        {
            if (engine.Links.Any(link => link.State == LinkState.Connected))
                engine.SetWindows(Session.Live().Select(target => new WindowInfo { Id = target.Id, Title = target.Name }));
        });
    }
}
