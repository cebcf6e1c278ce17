using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;

namespace UiHub.Scenes
{
    /// <summary>Makes <c>m_FontSize</c>, <c>_fontSize</c>, "font size" and a property's backing field all <c>fontSize</c>.</summary>
    internal static class MemberNames
    {
        const int MaxListed = 60;

        public static string Display(string name)
        {
            var bare = Regex.Replace(Regex.Replace(name, "^<(.+)>k__BackingField$", "$1"), "^m?_(?=.)", "");
            var joined = Regex.Replace(bare, " +(.)", gap => gap.Groups[1].Value.ToUpperInvariant());
            return joined.Length == 0 ? joined : char.ToLowerInvariant(joined[0]) + joined.Substring(1);
        }

        public static bool Same(string one, string other) => Display(one).Equals(Display(other), StringComparison.OrdinalIgnoreCase);

        public static CallException Unknown(string owner, string name, IEnumerable<string> known) => new CallException(
            ErrorCode.NotFound,
            $"{owner} has no member {Excerpt.Quote(name)}. It has: {string.Join(", ", known.Select(Display).Distinct().Take(MaxListed))}.");
    }
}
