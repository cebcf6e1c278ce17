using System;
using System.Collections.Generic;
using System.Linq;

namespace UiHub.EditLoop
{
    internal static class TypeNames
    {
        /// <summary>The one window type with this full name or, failing that, this short name in any case.</summary>
        public static Type Single(IEnumerable<Type> windows, string name)
        {
            var types = windows.OrderBy(type => type.FullName, StringComparer.Ordinal).ToList();
            var matches = types.FindAll(type => type.FullName == name);
            if (matches.Count == 0) matches = types.FindAll(type => type.Name.Equals(name, StringComparison.OrdinalIgnoreCase));
            if (matches.Count == 1) return matches[0];
            if (matches.Count > 1) throw new CallException(ErrorCode.InvalidArgument, $"Several windows are called {Excerpt.Quote(name)}. Use one of: {Names(matches)}.");

            var near = types.FindAll(type => type.FullName.Contains(name.Replace(" ", ""), StringComparison.OrdinalIgnoreCase));
            var hint = near.Count > 0 ? $"Did you mean {Names(near)}?" : "If its script is new, call compile first.";
            throw new CallException(ErrorCode.NotFound, $"No EditorWindow class is called {Excerpt.Quote(name)}. {hint}");
        }

        static string Names(IEnumerable<Type> types) => Excerpt.List(types.Select(type => type.FullName));
    }
}
