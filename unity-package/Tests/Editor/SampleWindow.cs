using UnityEditor;
using UnityEngine;
using UnityEngine.UIElements;

namespace UiHub.Ui.Tests
{
    /// <summary>A red band at the top, then a field and a button.</summary>
    internal sealed class SampleWindow : EditorWindow
    {
        public int Clicks { get; private set; }

        void CreateGUI()
        {
            rootVisualElement.Add(new VisualElement { name = "band", style = { height = 20, backgroundColor = Color.red } });
            rootVisualElement.Add(new TextField { name = "field", value = "mine" });
            rootVisualElement.Add(new Button(() => Clicks++) { name = "button", text = "Count" });
        }
    }
}
