using System.IO;
using Newtonsoft.Json.Linq;

namespace UiHub.Tests
{
    /// <summary>The frozen exchanges that the Rust side reads too. Tests run from the repository's root.</summary>
    internal static class Fixtures
    {
        public static JToken Read(string name) => Json.Parse(File.ReadAllText(Path.Combine("protocol", "fixtures", name)));
    }
}
