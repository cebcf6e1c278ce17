using System.Threading.Tasks;
using UiHub.Tools;
using UnityEditor;
using UnityEngine;

public class SpawnMarkerParams
{
    [McpDescription("What to call the new object", Required = true)]
    public string Name { get; set; }

    [McpDescription("Where to put it, in world space")]
    public Vector3 Position { get; set; }
}

/// <summary>A typed tool. The object that it returns reaches the agent as a reference with its path.</summary>
[McpTool("spawn_marker", "Adds an empty object to the active scene, as one Undo step")]
public class SpawnMarkerTool : IUnityMcpTool<SpawnMarkerParams>
{
    public Task<object> ExecuteAsync(SpawnMarkerParams parameters)
    {
        var marker = new GameObject(parameters.Name);
        marker.transform.position = parameters.Position;
        Undo.RegisterCreatedObjectUndo(marker, "Spawn marker");
        return Task.FromResult<object>(new { marker, marker.transform.position });
    }
}
