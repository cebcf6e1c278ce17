using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;

namespace UiHub
{
    /// <summary>Takes a fixed set of secrets out of texts.</summary>
    internal sealed class Redaction
    {
        /// <summary>A shorter text is redacted only as a word of its own, or no log could be read.</summary>
        public const int DistinctLength = 4;

        /// <summary>A run of percent escapes, a Unicode escape, or one character with any backslashes before it.</summary>
        static readonly Regex Piece = new Regex(@"(?:%(?:25)*(?<byte>[0-9a-fA-F]{2}))+|\\+u(?<unit>[0-9a-fA-F]{4})|\\*.", RegexOptions.Singleline);
        static readonly char[] EscapeSigns = { '%', '\\', '+' };

        readonly string[] spellings;

        public Redaction(IEnumerable<string> secrets) =>
            spellings = secrets.Where(secret => !string.IsNullOrWhiteSpace(secret)).SelectMany(SpellingsOf).Where(each => each.Length > 0).Distinct().ToArray();

        public string Apply(string text) =>
            spellings.Length == 0 || string.IsNullOrEmpty(text) ? text : string.Join(Excerpt.Redacted, text.Split(Excerpt.Redacted).Select(WithoutSecrets));

        /// <summary>With its escapes undone, and as a card number or code without its gaps and leading zeros.</summary>
        static IEnumerable<string> SpellingsOf(string secret)
        {
            var digits = secret.All(each => char.IsDigit(each) || each is ' ' or '-') ? string.Concat(secret.Where(char.IsDigit)) : "";
            var number = digits.TrimStart('0').Length >= DistinctLength ? digits.TrimStart('0') : "";
            return new[] { secret, secret.Trim(), digits, number }.Select(each => Unescaped(each).Text);
        }

        /// <summary>
        /// Undoes the escapes of addresses, forms and JSON, however partial or nested, since no list of spellings is complete.
        /// Also gives the part of the original that each character came from, or null where nothing was escaped.
        /// </summary>
        static (string Text, List<(int From, int To)> Spans) Unescaped(string original)
        {
            if (original.IndexOfAny(EscapeSigns) < 0)
                return (original, null);
            var (text, spans) = (new StringBuilder(), new List<(int, int)>());
            foreach (Match piece in Piece.Matches(original))
            {
                var (bytes, unit) = (piece.Groups["byte"], piece.Groups["unit"]);
                var decoded = bytes.Success ? Encoding.UTF8.GetString(bytes.Captures.Cast<Capture>().Select(hex => Convert.ToByte(hex.Value, 16)).ToArray())
                    : unit.Success ? ((char)Convert.ToUInt16(unit.Value, 16)).ToString()
                    : piece.Value;
                var plain = decoded.Replace("\\", "").Replace('+', ' ');
                text.Append(plain);
                spans.AddRange(Enumerable.Repeat((piece.Index, piece.Index + piece.Length), plain.Length));
            }
            return (text.ToString(), spans);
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
            var (plain, origins) = Unescaped(text);
            foreach (var span in spellings.SelectMany(secret => SpansOf(secret, plain)).OrderBy(span => span.From))
            {
                var (from, to) = origins == null ? span : (origins[span.From].From, origins[span.To - 1].To);
                if (from >= end) kept.Append(text, end, from - end).Append(Excerpt.Redacted);
                end = Math.Max(end, to);
            }
            return end == 0 ? text : kept.Append(text, end, text.Length - end).ToString();
        }
    }
}
