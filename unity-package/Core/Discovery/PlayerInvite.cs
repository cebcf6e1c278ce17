using System;
using System.IO;
using System.Linq;

namespace UiHub
{
    /// <summary>The places where a development Player looks for its invite.</summary>
    internal static class PlayerInvite
    {
        public const string Argument = "-uihub-invite";

        /// <summary>The first that is not blank, or null.</summary>
        public static string Find(string given, string[] commandLine, string variable, string file)
        {
            var argument = (commandLine ?? Array.Empty<string>()).SkipWhile(word => word != Argument).ElementAtOrDefault(1);
            var invite = new[] { given, argument, variable }.FirstOrDefault(text => !string.IsNullOrWhiteSpace(text))
                ?? (File.Exists(file) ? File.ReadAllText(file) : null);
            return string.IsNullOrWhiteSpace(invite) ? null : invite.Trim();
        }
    }
}
