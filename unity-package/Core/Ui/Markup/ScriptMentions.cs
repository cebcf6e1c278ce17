using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;

namespace UiHub.Ui
{
    internal static class ScriptMentions
    {
        static readonly Regex Literals = new Regex(
            @"""(?<name>[^""\n]{1,300}\.(?:uxml|uss|tss))""|Load<(?:VisualTreeAsset|StyleSheet|PanelSettings)>\(\s*""(?<name>[^""\n]{1,300})""");

        /// <summary>The string literals with which a C# file names UI files, as paths or as resources.</summary>
        public static List<string> In(string source) =>
            source.Contains("UIElements")
                ? Literals.Matches(source).Cast<Match>().Select(match => match.Groups["name"].Value).Distinct().ToList()
                : new List<string>();
    }
}
