using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;

namespace UiHub.Ui
{
    /// <summary>A style sheet's rules as they were written, which Unity does not keep after importing it.</summary>
    internal sealed class UssText
    {
        static readonly Regex Tokens = new Regex(
            @"(?<comment>/\*.*?(?:\*/|\z))|""(?:\\.|[^""\\\n])*""|'(?:\\.|[^'\\\n])*'|url\([^""')\n]*\)|[^/""'{};u]+|.", RegexOptions.Singleline);

        static readonly Regex Spaces = new Regex(@"\s+");
        static readonly Regex SimpleSelectors = new Regex(@"[#.:]?[^\s>#.:*]+");

        readonly ILookup<string, WrittenRule> rulesBySelector;

        public UssText(string text)
        {
            var rules = new List<WrittenRule>();
            WrittenRule open = null;
            foreach (var (statement, line, end) in Statements(text))
            {
                if (end == '{')
                    rules.Add(open = new WrittenRule { Selectors = statement.Split(','), Line = line });
                else if (open != null && ToDeclaration(statement, line) is Declaration declaration)
                    open.Declarations.Add(declaration);
                if (end == '}')
                    open = null;
            }
            rulesBySelector = rules
                .SelectMany(rule => rule.Selectors.Select(selector => (Selector: Canonical(selector), Rule: rule)))
                .ToLookup(pair => pair.Selector, pair => pair.Rule);
        }

        /// <summary>Reads a <c>style</c> attribute, or the inside of a rule. All get the given line.</summary>
        public static List<Declaration> Declarations(string text, int? line) =>
            Statements(text).Select(statement => ToDeclaration(statement.Text, line)).Where(declaration => declaration != null).ToList();

        /// <summary>100 for each name, 10 for each class or pseudo-class, 1 for each type.</summary>
        public static int Specificity(string selector) =>
            SimpleSelectors.Matches(selector).Cast<Match>().Sum(part => part.Value[0] switch { '#' => 100, '.' => 10, ':' => 10, _ => 1 });

        /// <summary>
        /// The rule with this selector that Unity numbers with this line, or null. Releases differ in
        /// whether that is the line of the first selector or of the brace.
        /// </summary>
        public WrittenRule Find(string selector, int line)
        {
            var candidates = rulesBySelector[Canonical(selector)];
            return candidates.LastOrDefault(rule => rule.Line <= line) ?? candidates.FirstOrDefault();
        }

        static string Canonical(string selector) => Spaces.Replace(selector.Replace(">", " > "), " ").Trim();

        static Declaration ToDeclaration(string statement, int? line)
        {
            var colon = statement.IndexOf(':');
            return colon <= 0 ? null : new Declaration
            {
                Name = statement.Substring(0, colon).Trim(),
                Value = statement.Substring(colon + 1).Trim(),
                Line = line,
            };
        }

        // The text between braces and semicolons, without comments, and the line on which it starts.
        static IEnumerable<(string Text, int Line, char End)> Statements(string text)
        {
            var parts = new List<string>();
            int line = 1, start = 1;
            foreach (Match token in Tokens.Matches(text.Replace("\r\n", "\n").Replace('\r', '\n') + ";"))
            {
                if (token.Value == "{" || token.Value == "}" || token.Value == ";")
                {
                    yield return (string.Concat(parts).Trim(), start, token.Value[0]);
                    parts.Clear();
                }
                else if (!token.Groups["comment"].Success && (parts.Count > 0 || !string.IsNullOrWhiteSpace(token.Value)))
                {
                    if (parts.Count == 0)
                        start = line + token.Value.TakeWhile(char.IsWhiteSpace).Count(c => c == '\n');
                    parts.Add(token.Value);
                }
                line += token.Value.Count(c => c == '\n');
            }
        }

        internal sealed class WrittenRule
        {
            public string[] Selectors = Array.Empty<string>();
            public int Line;
            public List<Declaration> Declarations = new List<Declaration>();
        }
    }
}
