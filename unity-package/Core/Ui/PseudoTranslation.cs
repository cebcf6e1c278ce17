using System;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;

namespace UiHub.Ui
{
    internal static class PseudoTranslation
    {
        public const float MaxScale = 10;

        static readonly Regex Tags = new Regex("<[/#a-zA-Z][^<>]*>");
        static readonly Regex CodePoints = new Regex(@"[\uD800-\uDBFF][\uDC00-\uDFFF]|.", RegexOptions.Singleline);

        /// <summary>Appends a space and the text again, without its rich-text tags, up to that many times its length.</summary>
        public static string Lengthen(string text, float scale)
        {
            var plain = Tags.Replace(text, "");
            var characters = CodePoints.Matches(plain).Cast<Match>().Select(match => match.Value).ToList();
            if (!characters.Any(character => char.IsLetter(character, 0)))
                return text;

            // The cast rounds as the other engines' single-precision product does: 10 times 1.1 is 11.
            var extra = (int)Math.Ceiling((float)(characters.Count * Math.Min(scale, MaxScale))) - characters.Count;
            characters.Insert(0, " ");
            var longer = new StringBuilder(text);
            for (var i = 0; i < extra; i++)
                longer.Append(characters[i % characters.Count]);
            return longer.ToString();
        }
    }
}
