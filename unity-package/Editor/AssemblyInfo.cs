using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("UiHub.Editor.Tests")]
[assembly: InternalsVisibleTo("UiHub.TestRunner")]
[assembly: InternalsVisibleTo("UiHub.Scenes.Tests")]
