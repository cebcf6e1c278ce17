using System.Collections.Generic;
using Newtonsoft.Json.Linq;

namespace UiHub.Ui
{
    /// <summary>The parameters of <c>ui.interact</c>.</summary>
    internal sealed class InteractRequest
    {
        public Stage Stage;
        public Viewport Viewport;
        public List<Step> Steps = new List<Step>();
    }

    /// <summary>One step. Which fields count depends on its action.</summary>
    internal sealed class Step
    {
        /// <summary>Text, so that an action of a newer hub fails its own step and not the whole call.</summary>
        public string Action;
        public Selector Selector;
        public string Text;
        public bool Clear;
        public string Key;
        public List<KeyModifier> Modifiers = new List<KeyModifier>();
        public JToken Value;
        public float Dx;
        public float Dy;
        public Selector To;
        public bool Gone;
        public long TimeoutMs;
    }

    internal sealed class InteractReply
    {
        public Frame Before;
        public List<StepOutcome> Steps = new List<StepOutcome>();
        public Frame After;
        public List<LogLine> Logs = new List<LogLine>();
        public List<Diagnostic> Diagnostics = new List<Diagnostic>();
    }

    internal sealed class StepOutcome
    {
        public string Ref;
        public Failure Error;
        public Frame Frame;
    }

    internal sealed class LogLine
    {
        public Severity Level;
        public string Message;
    }
}
