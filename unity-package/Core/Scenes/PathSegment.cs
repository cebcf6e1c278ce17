using System.Collections.Generic;
using System.Globalization;
using System.Text;
using System.Text.RegularExpressions;

namespace UiHub.Scenes
{
    /// <summary>
    /// One step of a path: <c>Name</c>, <c>Name[1]</c> for the second sibling of that name, or <c>Name[#7]</c> for the
    /// eighth child, which must have that name. A backslash escapes <c>/</c>, <c>[</c> and itself.
    /// </summary>
    internal readonly struct PathSegment
    {
        static readonly Regex IndexSuffix = new Regex(@"\G\[(#?)([0-9]{1,9})\](?=/|\z)");

        public PathSegment(string name, int? index = null, bool byPosition = false)
        {
            Name = name;
            Index = index;
            ByPosition = byPosition;
        }

        public string Name { get; }

        public int? Index { get; }

        /// <summary>The index counts all siblings, not only those of this name.</summary>
        public bool ByPosition { get; }

        /// <summary>Any text is a path. Slashes at either end, and doubled ones, mean nothing.</summary>
        public static List<PathSegment> Parse(string path)
        {
            var segments = new List<PathSegment>();
            var name = new StringBuilder();
            for (var at = 0; at <= path.Length; at++)
            {
                Match suffix;
                if (at == path.Length || path[at] == '/')
                {
                    if (name.Length > 0) segments.Add(new PathSegment(name.ToString()));
                    name.Clear();
                }
                else if (path[at] == '\\' && at + 1 < path.Length && NeedsEscape(path[at + 1]))
                {
                    name.Append(path[++at]);
                }
                else if (path[at] == '[' && (suffix = IndexSuffix.Match(path, at)).Success)
                {
                    var index = int.Parse(suffix.Groups[2].Value, CultureInfo.InvariantCulture);
                    segments.Add(new PathSegment(name.ToString(), index, suffix.Groups[1].Length > 0));
                    name.Clear();
                    at += suffix.Length;
                }
                else
                {
                    name.Append(path[at]);
                }
            }
            return segments;
        }

        public override string ToString()
        {
            var text = new StringBuilder();
            for (var at = 0; at < Name.Length; at++)
            {
                // Names such as "[Managers]" are common, and cannot be taken for an index.
                var escape = Name[at] == '[' ? IndexSuffix.IsMatch(Name, at) : NeedsEscape(Name[at]);
                if (escape) text.Append('\\');
                text.Append(Name[at]);
            }
            if (Index is int index) text.Append(ByPosition ? "[#" : "[").Append(index).Append(']');
            return text.ToString();
        }

        static bool NeedsEscape(char letter) => letter == '/' || letter == '[' || letter == '\\';
    }
}
