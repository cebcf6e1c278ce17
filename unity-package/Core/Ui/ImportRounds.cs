using System;
using System.Collections.Generic;
using System.Linq;

namespace UiHub.Ui
{
    /// <summary>Brings a file and all that it uses up to date. Unity learns what a file uses only by importing it, so that takes rounds.</summary>
    internal static class ImportRounds
    {
        /// <summary>Imports each stale file once, and returns the files that are used in the end.</summary>
        public static List<string> Run(Func<List<string>> listUsed, Func<string, bool> isStale, Action<List<string>> import)
        {
            var seen = new HashSet<string>();
            while (true)
            {
                var used = listUsed();
                var stale = used.Where(seen.Add).Where(isStale).ToList();
                if (stale.Count == 0)
                    return used;
                import(stale);
            }
        }
    }
}
