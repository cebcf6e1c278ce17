using System.Collections.Generic;
using System.Linq;

namespace UiHub.Ui
{
    /// <summary>The order in which USS rules override each other.</summary>
    internal static class Cascade
    {
        /// <param name="matches">Those of one sheet that are equally specific must be in their written order.</param>
        /// <param name="sheets">From the panel's root inwards, each after its imports. One that is there twice counts where it is last.</param>
        public static IEnumerable<Rule> WeakestFirst<TSheet>(IEnumerable<(Rule Rule, TSheet Sheet)> matches, List<TSheet> sheets) => matches
            .OrderBy(match => match.Rule.Origin != Origin.Theme)
            .ThenBy(match => match.Rule.Specificity)
            .ThenBy(match => sheets.LastIndexOf(match.Sheet))
            .Select(match => match.Rule);
    }
}
