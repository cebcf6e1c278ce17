using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("UiHub.Runtime")]
[assembly: InternalsVisibleTo("UiHub.Editor")]
[assembly: InternalsVisibleTo("UiHub.Editor.Tests")]
[assembly: InternalsVisibleTo("UiHub.Core.Tests")]
[assembly: InternalsVisibleTo("UiHub.MonoHost")]
[assembly: InternalsVisibleTo("UiHub.MonoHost.Tools")]
[assembly: InternalsVisibleTo("UiHub.UGUI")]
[assembly: InternalsVisibleTo("UiHub.TextMeshPro")]
[assembly: InternalsVisibleTo("UiHub.InputSystem")]
[assembly: InternalsVisibleTo("UiHub.TestRunner")]
[assembly: InternalsVisibleTo("UiHub.Scenes.Tests")]
