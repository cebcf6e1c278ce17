// Nothing refers to this assembly, so the linker would drop it from a Player.
[assembly: UnityEngine.Scripting.AlwaysLinkAssembly]
