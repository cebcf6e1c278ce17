using System.Collections;
using System.IO;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Newtonsoft.Json.Linq;
using NUnit.Framework;
using UiHub.Scenes;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.SceneManagement;
using UnityEngine.TestTools;
using UnityEngine.UI;

namespace UiHub.Tests
{
    /// <summary>The scene tasks on real objects, in the sample scene of either test project.</summary>
    sealed class SampleSceneTests
    {
        const string ScenePath = "Assets/Scenes/MainMenu.unity";
        const string Title = "Canvas/MainPanel/TitleText";

        static SceneHost Host => EditorTasks.Scenes;

        static ITicks Ticks => new CallTicks(new CallContext("test", "test", CancellationToken.None));

        [SetUp]
        public void OpenTheScene()
        {
            if (!File.Exists(ScenePath)) Assert.Ignore($"Only uihub's test projects have {ScenePath}.");
            if (!EditorApplication.isPlaying) EditorSceneManager.OpenScene(ScenePath);
        }

        [UnityTearDown]
        public IEnumerator LeavePlayMode()
        {
            if (EditorApplication.isPlaying) yield return new ExitPlayMode();
        }

        [Test]
        public void TraversalGivesComponentsLiveTextAndInactiveObjects()
        {
            var panel = SceneTraversal.Run(Host.Graph, new TraverseParams { Path = "Canvas/MainPanel", Depth = 2 });
            Assert.AreEqual("MainMenu", (string)panel["scene"]);
            Assert.AreEqual(3, (int)panel["nodeCount"]);
            Assert.AreEqual(new[] { "RectTransform", "CanvasRenderer", "Image" }, panel["node"]["components"].Values<string>().ToArray());
            Assert.AreEqual("Settings", (string)panel["node"]["children"][0]["text"]);
            Assert.IsFalse(ScenePaths.Resolve(Host.Graph, "Canvas/Dialog/OkButton").Node.Active);
        }

        [Test]
        public void TheCanvasesHaveTextsRolesAndBounds()
        {
            var tree = new CanvasTree(Host.UserInterface, new Ui.ElementRefs("test"), new System.Collections.Generic.HashSet<string>());
            var (title, ok) = (tree.Single(entry => entry.Name == "TitleText").Node, tree.Single(entry => entry.Name == "OkButton"));
            Assert.AreEqual(("Text", "Settings"), (title.Type, title.Text));
            Assert.Greater(title.TextFit.NeededWidth, 0);
            Assert.AreEqual(tree[0].Node.Bounds.ToPixels(1), tree.Single(entry => entry.Name == "Canvas").Node.Bounds.ToPixels(1));
            Assert.AreEqual((Ui.Role.Button, false), (ok.Node.Role, ok.IsDisplayed));
            Assert.IsFalse(SceneManager.GetActiveScene().isDirty);
        }

        [Test]
        public void ViewingLeavesTheSceneCleanAndMakesNoMaterial()
        {
            var renderer = new GameObject("Thing").AddComponent<MeshRenderer>();
            var materials = Resources.FindObjectsOfTypeAll<Material>().Length;
            var wasDirty = SceneManager.GetActiveScene().isDirty;
            foreach (var place in NodePage.Walk(Place.Top(Host.Graph)))
            {
                var view = ComponentTasks.View(Host, new ViewComponentParams { Path = place.Path, IncludePrivate = true });
                StringAssert.DoesNotContain("unreadable", view.ToString());
            }
            Assert.AreEqual(materials, Resources.FindObjectsOfTypeAll<Material>().Length);
            Assert.IsNull(renderer.sharedMaterial);
            Assert.AreEqual(wasDirty, SceneManager.GetActiveScene().isDirty);
        }

        [Test]
        public void APasswordIsNeverShown()
        {
            var field = GameObject.Find("Canvas/NameField").GetComponent<InputField>();
            field.contentType = InputField.ContentType.Password;
            field.text = "hunter2";
            StringAssert.DoesNotContain("hunter2", SceneTraversal.Run(Host.Graph, new TraverseParams()).ToString());
            StringAssert.DoesNotContain("hunter2", ComponentTasks.View(Host, new ViewComponentParams { Path = "Canvas/NameField", IncludePrivate = true }).ToString());
        }

        [Test]
        public void SettingIsOneUndoStep()
        {
            var label = GameObject.Find(Title).GetComponent<Text>();
            var values = new JObject { ["text"] = "Options", ["color"] = "#FF0000", ["fontSize"] = 50 };
            ComponentTasks.Set(Host, new SetComponentParams { Path = Title, Component = "Text", Values = values });
            Assert.AreEqual(("Options", Color.red, 50), (label.text, label.color, label.fontSize));
            Undo.PerformUndo();
            Assert.AreEqual(("Settings", Color.white, 36), (label.text, label.color, label.fontSize));
        }

        [Test]
        public void UnityValuesAreShort()
        {
            var json = ValueSerializer.Serialize(new { label = GameObject.Find(Title), box = new Rect(1, 2, 3, 4), at = Vector3.one });
            Assert.AreEqual(Title, (string)json["label"]["path"]);
            Assert.AreEqual(4, json["box"].Count());
            Assert.AreEqual(3, json["at"].Count());
        }

        [UnityTest]
        public IEnumerator AClickOpensTheDialogWhichThenCoversTheButton()
        {
            yield return new EnterPlayMode();
            if (Application.isBatchMode) Assert.Ignore("A graphic takes the pointer only once it is drawn, and batch mode draws nothing.");
            yield return Finish(new GameFrames(Host.Loop, Ticks).Settle());
            yield return Finish(new SceneInput(Host, Ticks).InputText(new InputTextParams { Path = "Canvas/NameField", Text = "ゆき" }));
            Assert.AreEqual("ゆき", ScenePaths.Resolve(Host.Graph, "Canvas/NameField").Node.Text);

            yield return Finish(new SceneInput(Host, Ticks).Click(new ClickParams { Text = "Start" }));
            Assert.IsTrue(ScenePaths.Resolve(Host.Graph, "Canvas/Dialog").Node.Active);
            var covered = new SceneInput(Host, Ticks).Click(new ClickParams { Text = "Start" });
            while (!covered.IsCompleted) yield return null;
            Assert.AreEqual(ErrorCode.Covered, (covered.Exception?.InnerException as CallException)?.Code);
        }

        static IEnumerator Finish(Task task)
        {
            while (!task.IsCompleted) yield return null;
            task.GetAwaiter().GetResult();
        }
    }
}
