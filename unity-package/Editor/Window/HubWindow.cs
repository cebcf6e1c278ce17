using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using UnityEditor;
using UnityEngine;
using UnityEngine.UIElements;

namespace UiHub
{
    /// <summary>Shows the owner their hubs and callers, and takes their consent. It only displays what <see cref="HubOverview"/> says.</summary>
    internal sealed class HubWindow : EditorWindow
    {
        const string Folder = "Packages/com.uihub.unity/Editor/Window/";
        const int CallsShown = 30;
        const int RedrawMs = 200;

        // Not serialized, or Unity would carry them across a script reload.
        [NonSerialized] IReadOnlyList<FoundHub> found = Array.Empty<FoundHub>();
        [NonSerialized] string shownHubs;
        [NonSerialized] bool isStale;

        static Engine Engine => EditorStartup.Engine;

        [MenuItem("Window/uihub/Connections")]
        static void Open() => GetWindow<HubWindow>();

        static HubProgram FindProgram() =>
            HubProgram.Find(Engine.LocalHub?.Executable, Environment.GetEnvironmentVariable("PATH"), Environment.GetFolderPath(Environment.SpecialFolder.UserProfile));

        static HubProgram RequireProgram() => FindProgram() ?? throw new IOException("The uihub program was not found. Install it first.");

        static VisualElement AddRow(VisualElement list, string file)
        {
            AssetDatabase.LoadAssetAtPath<VisualTreeAsset>(Folder + file).CloneTree(list);
            return list[list.childCount - 1];
        }

        static void SetTone(VisualElement element, Tone tone)
        {
            element.EnableInClassList("good", tone == Tone.Good);
            element.EnableInClassList("bad", tone == Tone.Bad);
        }

        void OnEnable()
        {
            titleContent = new GUIContent("uihub");
            minSize = new Vector2(300, 240);
        }

        void OnDisable()
        {
            if (Engine != null)
                Engine.Changed -= MarkStale;
        }

        void CreateGUI()
        {
            if (Engine == null)
            {
                rootVisualElement.Add(new HelpBox("This process does not join a hub. Use the main Editor.", HelpBoxMessageType.Info));
                return;
            }

            AssetDatabase.LoadAssetAtPath<VisualTreeAsset>(Folder + "HubWindow.uxml").CloneTree(rootVisualElement);
            OnClick("pause", () => Engine.Paused = !Engine.Paused);
            OnClick("reconnect", Engine.Reconnect);
            OnClick("start", StartHub);
            OnClick("join", Join);
            OnClickAwait("search", Search);
            OnClickAwait("copy", CopySetUp);
            OnClickAwait("dashboard", () => RequireProgram().Run("dashboard", HubProgram.CommandTimeout));
            foreach (Consent consent in Enum.GetValues(typeof(Consent)))
                OnClick(ButtonOf(consent), () => Engine.Consent = consent);

            // Live reload calls this again.
            Engine.Changed -= MarkStale;
            Engine.Changed += MarkStale;
            shownHubs = null;
            Redraw();
            Find<VisualElement>("banner").schedule.Execute(() =>
            {
                if (isStale)
                    Redraw();
            }).Every(RedrawMs);
            Attempt(async () => found = await HubFinder.FindAsync(CancellationToken.None));
        }

        static string ButtonOf(Consent consent) => "consent-" + consent.ToString().ToLowerInvariant();

        T Find<T>(string id) where T : VisualElement => rootVisualElement.Q<T>(id);

        void MarkStale() => isStale = true;

        void OnClick(string button, Action action) => OnClickAwait(button, () =>
        {
            action();
            return Task.CompletedTask;
        });

        void OnClickAwait(string button, Func<Task> action) => Find<Button>(button).clicked += () => Attempt(action);

        // What the user can mend becomes a line in the window, and never reaches the Console.
        async void Attempt(Func<Task> action)
        {
            Say(null);
            try
            {
                await action();
            }
            catch (Exception error) when (error is IOException || error is FormatException || error is UnauthorizedAccessException)
            {
                Say(error.Message, Tone.Bad);
            }
            if (this != null)
                Redraw();
        }

        void Say(string text, Tone tone = Tone.Plain)
        {
            if (this == null)
                return;
            var notice = Find<Label>("notice");
            notice.text = text;
            notice.EnableInClassList("hidden", text == null);
            SetTone(notice, tone);
        }

        void StartHub()
        {
            RequireProgram().Serve();
            Say("The hub is starting, and will keep running after this Editor closes. If it does not connect, run `uihub doctor`.");
        }

        void Join()
        {
            var invite = Find<TextField>("invite");
            Engine.Join(invite.value);
            invite.value = "";
        }

        async Task Search()
        {
            Say("Searching…");
            found = await HubFinder.FindAsync(CancellationToken.None);
            Say(found.Count == 0 ? "No hub answered. An invite works without this, since it holds the hub's address." : null);
        }

        async Task CopySetUp()
        {
            var client = Find<DropdownField>("client").value;
            EditorGUIUtility.systemCopyBuffer = await RequireProgram().Run("config " + client, HubProgram.CommandTimeout);
            Say($"The set-up for {client} is on the clipboard. It may hold a token, so keep it out of version control.");
        }

        void Redraw()
        {
            isStale = false;
            var links = Engine.Links;
            var calls = Engine.RecentCalls;
            var (headline, tone) = HubOverview.Headline(links, calls, Engine.Paused);
            Find<Label>("headline").text = headline;
            SetTone(Find<VisualElement>("banner"), tone);
            Find<Button>("pause").text = Engine.Paused ? "Resume" : "Pause";

            var localIsUp = links.Any(link => link.IsLocal && link.State == LinkState.Connected);
            Find<Button>("start").EnableInClassList("hidden", localIsUp);
            Find<Button>("dashboard").EnableInClassList("hidden", !localIsUp);
            Find<VisualElement>("install").EnableInClassList("hidden", localIsUp || FindProgram() != null);
            foreach (Consent consent in Enum.GetValues(typeof(Consent)))
                Find<Button>(ButtonOf(consent)).EnableInClassList("chosen", consent == Engine.Consent);
            Find<Label>("consent-hint").text = HubOverview.Meaning(Engine.Consent);

            ShowHubs(HubOverview.Hubs(links, found));
            ShowProblems();
            ShowCalls(calls.Take(CallsShown).ToList());
        }

        void ShowHubs(List<HubOverview.Hub> hubs)
        {
            // Rebuilding a button between press and release would lose the click.
            var wanted = Json.Write(hubs);
            if (wanted == shownHubs)
                return;
            shownHubs = wanted;
            var list = Find<VisualElement>("hubs");
            list.Clear();
            foreach (var hub in hubs)
            {
                var row = AddRow(list, "HubRow.uxml");
                SetTone(row, hub.Tone);
                row.Q<Label>(className: "hub__name").text = hub.Name;
                row.Q<Label>(className: "hub__summary").text = hub.Summary;
                var leave = row.Q<Button>();
                leave.EnableInClassList("hidden", hub.LeaveId == null);
                leave.clicked += () => Attempt(() =>
                {
                    Engine.Leave(hub.LeaveId);
                    return Task.CompletedTask;
                });
            }
        }

        void ShowProblems()
        {
            var list = Find<VisualElement>("problems");
            list.Clear();
            foreach (var problem in UnityInternals.Warnings(Application.unityVersion, inEditor: true).Concat(Engine.RefusedTools))
            {
                var label = new Label(problem) { enableRichText = false };
                label.AddToClassList("problem");
                list.Add(label);
            }
        }

        void ShowCalls(List<CallRecord> calls)
        {
            Find<Label>("no-calls").EnableInClassList("hidden", calls.Count > 0);
            var list = Find<VisualElement>("calls");
            for (var i = 0; i < calls.Count; i++)
            {
                var (call, row) = (calls[i], i < list.childCount ? list[i] : AddRow(list, "CallRow.uxml"));
                row.Q<Label>(className: "call__time").text = call.Time.ToLocalTime().ToString("HH:mm:ss");
                row.Q<Label>(className: "call__caller").text = call.Caller;
                row.Q<Label>(className: "call__name").text = call.Name;
                row.Q<Label>(className: "call__outcome").text = HubOverview.Outcome(call);
                row.EnableInClassList("acts", call.Effect == Effect.Act);
                row.EnableInClassList("bad", call.Outcome != null && call.Outcome != "ok");
            }
        }
    }
}
