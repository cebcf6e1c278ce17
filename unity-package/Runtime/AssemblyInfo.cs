using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("UiHub.Editor")]
[assembly: InternalsVisibleTo("UiHub.Editor.Tests")]
[assembly: InternalsVisibleTo("UiHub.UGUI")]
[assembly: InternalsVisibleTo("UiHub.TextMeshPro")]
[assembly: InternalsVisibleTo("UiHub.InputSystem")]
[assembly: InternalsVisibleTo("UiHub.Scenes.Tests")]
