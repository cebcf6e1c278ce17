using System;
using System.Collections.Generic;
using System.Linq;
using System.Net;
using System.Text;

namespace UiHub
{
    /// <summary>Takes a fixed set of secrets out of texts.</summary>
    internal sealed class Redaction
    {
        /// <summary>A shorter text is redacted only as a word of its own, or no log could be read.</summary>
        public const int DistinctLength = 4;

        readonly string[] spellings;

        public Redaction(IEnumerable<string> secrets) =>
            spellings = secrets.Where(secret => !string.IsNullOrWhiteSpace(secret)).SelectMany(SpellingsOf).Where(each => each.Length > 0).Distinct().ToArray();

        public string Apply(string text) =>
            spellings.Length == 0 || string.IsNullOrEmpty(text) ? text : string.Join(Excerpt.Redacted, text.Split(Excerpt.Redacted).Select(WithoutSecrets));

        /// <summary>As it is, in JSON, in an address, in a form's body, and as a card number or code without its gaps.</summary>
        static IEnumerable<string> SpellingsOf(string secret)
        {
            // Half a surrogate pair, as a field holds between two keys, cannot be escaped.
            var whole = Encoding.UTF8.GetString(Encoding.UTF8.GetBytes(secret));
            var digits = secret.All(each => char.IsDigit(each) || each is ' ' or '-') ? string.Concat(secret.Where(char.IsDigit)) : "";
            return new[] { secret, secret.Trim(), Json.Write(whole)[1..^1], Uri.EscapeDataString(whole), WebUtility.UrlEncode(whole), digits };
        }

        /// <summary>The whole secret anywhere, and its start as a word of its own: that is how it looks half typed or cut short.</summary>
        static IEnumerable<(int From, int To)> SpansOf(string secret, string text)
        {
            bool IsInWord(int index) => index >= 0 && index < text.Length && char.IsLetterOrDigit(text[index]);

            var start = secret.Substring(0, Math.Min(secret.Length, DistinctLength));
            for (var from = text.IndexOf(start, StringComparison.Ordinal); from >= 0; from = text.IndexOf(start, from + 1, StringComparison.Ordinal))
            {
                var length = start.Length;
                while (length < secret.Length && from + length < text.Length && text[from + length] == secret[length]) length++;
                var isWord = !IsInWord(from - 1) && !IsInWord(from + length);
                if (!isWord && (length < secret.Length || length < DistinctLength)) continue;
                yield return (from, from + length);
                from += length - 1;
            }
        }

        /// <summary>All matches are found before any is replaced, so that one secret cannot break up another.</summary>
        string WithoutSecrets(string text)
        {
            var kept = new StringBuilder();
            var end = 0;
            foreach (var (from, to) in spellings.SelectMany(secret => SpansOf(secret, text)).OrderBy(span => span.From))
            {
                if (from >= end) kept.Append(text, end, from - end).Append(Excerpt.Redacted);
                end = Math.Max(end, to);
            }
            return end == 0 ? text : kept.Append(text, end, text.Length - end).ToString();
        }
    }
}
