using System.Collections.Generic;
using System.Linq;

namespace UiHub
{
    /// <summary>What a reply or an error shows of a text that it did not write.</summary>
    internal static class Excerpt
    {
        /// <summary>Stands in for a password, whatever its length.</summary>
        public const string Redacted = "[redacted]";

        /// <summary>The most names that one error lists.</summary>
        public const int MaxListed = 10;

        const int MaxQuotedLength = 300;

        /// <summary>The start of a text, marked where it was cut, and never half a surrogate pair.</summary>
        public static string Of(string text, int maxLength)
        {
            if (text == null || text.Length <= maxLength)
            {
                return text;
            }
            var kept = maxLength > 0 && char.IsHighSurrogate(text[maxLength - 1]) ? maxLength - 1 : maxLength;
            return $"{text.Substring(0, kept)}[truncated: {text.Length - kept} more characters]";
        }

        public static string Quote(string text) => $"\"{Of(text, MaxQuotedLength)}\"";

        public static string List(IEnumerable<string> names)
        {
            var first = names.Take(MaxListed + 1).ToList();
            return string.Join(", ", first.Take(MaxListed)) + (first.Count > MaxListed ? " and more" : "");
        }
    }
}
