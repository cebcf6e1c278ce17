using UnityEngine;

namespace UiHub.Ui
{
    /// <summary>Unity files every Editor panel under an object. A preview has no window, so it has this.</summary>
    internal sealed class PreviewOwner : ScriptableObject
    {
    }
}
