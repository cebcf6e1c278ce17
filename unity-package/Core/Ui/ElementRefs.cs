using System.Globalization;
using System.Runtime.CompilerServices;

namespace UiHub.Ui
{
    /// <summary>Numbers one target's elements in the order in which it first sees them. It keeps none alive.</summary>
    internal sealed class ElementRefs
    {
        readonly ConditionalWeakTable<object, string> refs = new ConditionalWeakTable<object, string>();
        readonly string tag;
        int next;

        /// <param name="identity">Whatever, on changing, makes the refs stale: the session, the target, its files.</param>
        public ElementRefs(params string[] identity)
        {
            tag = Tag(identity);
        }

        /// <summary>Six lower-case letters and digits.</summary>
        public static string Tag(params string[] identity) => Hash.Sha256Hex(string.Join("\0", identity)).Substring(0, 6);

        public string Of(object element)
        {
            if (!refs.TryGetValue(element, out var text))
                refs.Add(element, text = $"@{tag}.{next++.ToString(CultureInfo.InvariantCulture)}");
            return text;
        }
    }
}
