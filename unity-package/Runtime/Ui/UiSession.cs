using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;

namespace UiHub.Ui
{
    /// <summary>The ids and refs of one run of the Editor or Player.</summary>
    internal sealed class UiSession
    {
        readonly string session;
        readonly string sessionTag;

        // A script reload rebuilds every element and restarts their numbers, so it must change the tag.
        readonly string domain = Guid.NewGuid().ToString();
        readonly ConditionalWeakTable<UnityEngine.Object, ElementRefs> liveRefs = new ConditionalWeakTable<UnityEngine.Object, ElementRefs>();

        public UiSession(IUiProject project, string session)
        {
            Project = project;
            this.session = session;
            sessionTag = ElementRefs.Tag(session);
        }

        public IUiProject Project { get; }

        public Targets Targets() => new Targets { Catalog = Project.Catalog, Live = Live() };

        public List<LiveTargetInfo> Live() => Project.LiveTargets()
            .Select(target => new LiveTargetInfo { Id = IdOf(target.Owner), Name = target.Name, Path = target.Path })
            .OrderBy(target => target.Name, StringComparer.Ordinal)
            .ThenBy(target => target.Id, StringComparer.Ordinal)
            .ToList();

        public LiveTarget Find(string id) => Project.LiveTargets().FirstOrDefault(target => IdOf(target.Owner) == id) ?? throw new CallException(
            ErrorCode.StaleTarget, $"'{id}' has been closed, or belongs to an earlier session. Call ui_list_targets.");

        public ElementRefs RefsOf(LiveTarget target) => liveRefs.GetValue(target.Owner, _ => new ElementRefs(domain, IdOf(target.Owner)));

        public ElementRefs RefsOf(string document, string version) => new ElementRefs(session, document, version);

        public string IdOf(UnityEngine.Object owner) => $"live:{sessionTag}.{ObjectIds.Of(owner)}";
    }
}
