using UnityEngine;

namespace UiHub
{
    /// <summary>Lets the person at a build choose what agents may do. It is IMGUI, which no agent's input reaches in a Player.</summary>
    [AddComponentMenu("")]
    internal sealed class AccessButton : MonoBehaviour
    {
        const float Width = 180;
        const float Row = 32;
        const float PointsPerInch = 160;

        static readonly string[] Choices = { "Nothing", "Look", "Act" };

        bool isOpen;

        /// <summary>How many captures wait for a frame, which must show the game alone.</summary>
        public static int Captures { get; set; }

        void Awake() => useGUILayout = false;

        void OnGUI()
        {
            if (!DevelopmentPlayer.ShowsButton || Captures > 0) return;
            var scale = Mathf.Max(1, Screen.dpi / PointsPerInch);
            var earlier = GUI.matrix;
            GUI.matrix = Matrix4x4.Scale(new Vector3(scale, scale, 1));
            var corner = new Vector2(Screen.safeArea.xMax, Screen.height - Screen.safeArea.yMin) / scale;
            Rect RowAt(int fromBottom, float width = Width) => new Rect(corner.x - width, corner.y - fromBottom * Row, width, Row);

            var state = DevelopmentPlayer.Paused ? ": paused" : DevelopmentPlayer.Others == AgentAccess.Act ? ": others may act" : "";
            isOpen = GUI.Toggle(RowAt(1, isOpen || state != "" ? Width : Width / 3), isOpen, "uihub" + state, GUI.skin.button);
            if (isOpen)
            {
                GUI.Box(RowAt(4), "Other people's agents may");
                var others = (AgentAccess)GUI.Toolbar(RowAt(3), (int)DevelopmentPlayer.Others, Choices);
                if (others != DevelopmentPlayer.Others) DevelopmentPlayer.Others = others;
                if (GUI.Button(RowAt(2), DevelopmentPlayer.Paused ? "Resume" : "Pause all agents")) DevelopmentPlayer.Paused = !DevelopmentPlayer.Paused;
            }
            GUI.matrix = earlier;
        }
    }
}
