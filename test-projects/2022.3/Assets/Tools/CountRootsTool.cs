using System.Linq;
using UiHub.Tools;
using UnityEngine.SceneManagement;

/// <summary>The smallest kind of tool: a static method with no parameters.</summary>
public static class CountRootsTool
{
    [McpTool("count_roots", "Counts the root objects of the active scene, and names the inactive ones")]
    public static object Count()
    {
        var roots = SceneManager.GetActiveScene().GetRootGameObjects();
        return new { count = roots.Length, inactive = roots.Where(root => !root.activeSelf).ToArray() };
    }
}
