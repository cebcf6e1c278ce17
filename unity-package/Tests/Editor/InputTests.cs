using System.Collections;
using NUnit.Framework;
using UnityEngine.TestTools;

namespace UiHub.Ui.Tests
{
    /// <summary>Input to a document that is held from call to call.</summary>
    internal sealed class InputTests : UiFixture
    {
        [TestCase("under", ErrorCode.Covered, null)]
        [TestCase("off", ErrorCode.NotInteractable, null)]
        [TestCase("gone", ErrorCode.NotInteractable, null)]
        [TestCase("menu", null, ErrorCode.NotInteractable)]
        public void AClickThatCannotLandSaysWhy(string name, string notReady, string error)
        {
            var stage = Document(@"<Button name='under' text='a' /><Button name='off' text='b' /><DropdownField name='menu' />
                <Button name='gone' style='display: none' /><VisualElement style='position: absolute; width: 100%; height: 20px' />");
            var reply = Send(Hold($"{stage}, state: [{{selector: {Named("off")}, enabled: false}}]"), name, "action: 'click'");
            Assert.AreEqual((notReady, error), (reply.NotReady?.Code, reply.Error?.Code));
        }

        [Test]
        public void ScrollingAwayFromAClickedElementLasts()
        {
            var held = Hold(Document("<ScrollView name='view'><VisualElement name='top' style='height: 900px' /><Button name='last' text='a' /></ScrollView>"));
            Deliver(held, "last", "action: 'click'");
            Assert.AreEqual(0, Find(Deliver(held, "view", "action: 'scroll', dy: -2000"), "top").Bounds.Y);
        }

        [Test]
        public void ScrollingUpDoesNotMoveContentThatFits()
        {
            var held = Hold(Document("<ScrollView name='view' style='height: 200px'><VisualElement name='top' style='height: 20px' /></ScrollView>"));
            Assert.AreEqual(0, Find(Deliver(held, "view", "action: 'scroll', dy: -100"), "top").Bounds.Y);
        }

        [UnityTest]
        public IEnumerator ADocumentKeepsItsTextAndFocusAcrossTicks([Values(Themes.EditorDark, Themes.Runtime)] string theme)
        {
            var held = Hold(Document("<ScrollView><VisualElement style='height: 900px' /><TextField name='field' value='old' /><SliderInt name='slider' high-value='10' /></ScrollView>", theme));
            Deliver(held, "field", "action: 'type', text: 'new!', clear: true");
            yield return null;
            Assert.AreEqual("new", (string)Find(Deliver(held, null, "action: 'key', key: 'Backspace'"), "field").Value);
            yield return null;
            Assert.AreEqual(10, (int)Find(Deliver(held, "slider", "action: 'drag', dx: 400"), "slider").Value);
        }

        [Test]
        public void UnityDoesNotKnowOfAHeldDocument([Values(Themes.EditorDark, Themes.Runtime)] string theme)
        {
            var stage = Document("<TextField name='field' />", theme);
            var panels = (IDictionary)(UnityInternals.PanelList.Exists ? UnityInternals.PanelList : UnityInternals.OldPanelList).Get(null);
            var before = (panels.Count, UnityInternals.InputMethod.Get(null), UnityInternals.TimeFunction.Get(null));

            var held = Hold(stage);
            Deliver(held, "field", "action: 'type', text: 'a'");
            Assert.AreEqual(before, (panels.Count, UnityInternals.InputMethod.Get(null), UnityInternals.TimeFunction.Get(null)));
            Driver.Release(held.Id);
            Assert.AreEqual(before, (panels.Count, UnityInternals.InputMethod.Get(null), UnityInternals.TimeFunction.Get(null)));
        }
    }
}
