using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;

namespace UiHub.Ui
{
    /// <summary>The USS variables that an element can see. Unity says nothing when one is missing.</summary>
    internal sealed class VariableScope
    {
        // Unity's themes define more --unity variables than their exporter can list.
        static readonly Regex UseWithoutFallback = new Regex(@"var\(\s*(--(?!unity)[^\s,)]+)\s*\)");

        readonly VariableScope outer;
        readonly IReadOnlyList<Rule> rules;
        readonly HashSet<string> defined;

        /// <param name="outer">Of the element's parent, or null.</param>
        /// <param name="rules">Those that match the element.</param>
        public VariableScope(VariableScope outer, IReadOnlyList<Rule> rules)
        {
            this.outer = outer;
            this.rules = rules;
            defined = new HashSet<string>(rules.SelectMany(rule => rule.Declarations).Select(declaration => declaration.Name).Where(IsVariable));
        }

        /// <summary>For each property of the project's own rules that needs a variable which is not in scope.</summary>
        public IEnumerable<Diagnostic> Undefined() =>
            from rule in rules
            where rule.Source != null
            from declaration in rule.Declarations
            where !IsVariable(declaration.Name) && !HasFallback(declaration.Value)
            from Match use in UseWithoutFallback.Matches(declaration.Value)
            let name = use.Groups[1].Value
            where !Defines(name)
            select new Diagnostic(Severity.Warning, DiagnosticKind.UndefinedVariable, $"{name} is not defined where '{rule.Selector}' applies, so {declaration.Name} is not set.")
            {
                File = rule.Source.File,
                Line = declaration.Line,
            };

        static bool IsVariable(string name) => name.StartsWith("--", System.StringComparison.Ordinal);

        // A variable inside a fallback is needed only if the outer one is missing.
        static bool HasFallback(string value) => Regex.IsMatch(value, @"var\([^,)]*,");

        bool Defines(string name)
        {
            for (var scope = this; scope != null; scope = scope.outer)
            {
                if (scope.defined.Contains(name))
                    return true;
            }
            return false;
        }
    }
}
