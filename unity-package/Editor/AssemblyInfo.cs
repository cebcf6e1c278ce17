using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("UiHub.Editor.Tests")]
