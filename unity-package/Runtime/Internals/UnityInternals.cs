using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace UiHub
{
    /// <summary>
    /// Every member of Unity that this package reaches by reflection, with the releases that have it.
    /// The rows are this class's fields. Nothing here calls Unity, so any thread may read them.
    /// </summary>
    internal static partial class UnityInternals
    {
        static readonly Version[] SupportedReleases = { new Version(2022, 3), new Version(6000, 0), new Version(6000, 3) };

        /// <summary>The rows that this version of Unity should have.</summary>
        public static IEnumerable<ReflectedMember> Expected(string version, bool inEditor) =>
            typeof(UnityInternals).GetFields(BindingFlags.Public | BindingFlags.Static)
                .Where(field => inEditor || field.IsDefined(typeof(InPlayerAttribute)))
                .Select(field => field.GetValue(null))
                .OfType<ReflectedMember>()
                .Where(row => row.IsExpectedIn(version));

        /// <summary>One line for an unsupported release, and one for each feature that is off.</summary>
        public static IEnumerable<string> Warnings(string version, bool inEditor)
        {
            if (!SupportedReleases.Contains(ReflectedMember.Release(version)))
                yield return $"Unity {version} is not a supported release ({string.Join<Version>(", ", SupportedReleases)}). The self_test task shows what works.";
            foreach (var missing in Expected(version, inEditor).Where(row => !row.Exists).GroupBy(row => row.Feature))
                yield return $"{missing.Key} is off, because this version of Unity has no {string.Join(" or ", missing)}.";

            // No other row takes over where this one ends.
            if (!ComputedStyle.IsExpectedIn(version) && !ComputedStyle.Exists)
                yield return $"{ComputedStyle.Feature} is off in Unity {version}, so lengths such as left and max-width come in pixels.";
        }

        static ReflectedMember Row(string feature, string type, string signature, string since = null, string before = null) =>
            new ReflectedMember(feature, type, signature, since, before);

        /// <summary>Marks a row that a development Player has too.</summary>
        [AttributeUsage(AttributeTargets.Field)]
        sealed class InPlayerAttribute : Attribute
        {
        }
    }
}
