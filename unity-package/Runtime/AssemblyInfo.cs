using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("UiHub.Editor")]
[assembly: InternalsVisibleTo("UiHub.Editor.Tests")]
