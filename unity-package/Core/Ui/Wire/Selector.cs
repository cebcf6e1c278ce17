using System.Collections.Generic;

namespace UiHub.Ui
{
    /// <summary>A selector as the hub has parsed it: one ref, several, or alternatives of compound parts.</summary>
    internal sealed class Selector
    {
        public string Kind;
        public string Ref;
        public List<string> Refs;
        public List<List<SelectorPart>> Alternatives;
    }

    internal sealed class SelectorPart
    {
        /// <summary>The previous part must match the parent, not just any ancestor.</summary>
        public bool Child;
        public string Type;
        public string Name;
        public List<string> Classes = new List<string>();
        public List<Pseudo> Pseudo = new List<Pseudo>();
    }

    internal enum Pseudo
    {
        Hover,
        Active,
        Focus,
        Checked,
        Disabled,
        Enabled,
        Root,
    }
}
