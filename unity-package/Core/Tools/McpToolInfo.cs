using System;
using System.Collections.Generic;

namespace UiHub.Tools
{
    /// <summary>A description of a registered tool. Changing it changes nothing.</summary>
    public sealed class McpToolInfo
    {
        /// <summary>The name that agents call.</summary>
        public string name { get; set; }

        /// <summary>A name for people.</summary>
        public string title { get; set; }

        /// <summary>What agents read about the tool.</summary>
        public string description { get; set; }

        /// <summary>The JSON Schema of its arguments.</summary>
        public object inputSchema { get; set; }

        /// <summary>See <see cref="McpToolAttribute.Annotations"/>.</summary>
        public object annotations { get; set; }

        /// <summary>See <see cref="McpToolAttribute.Groups"/>.</summary>
        public string[] groups { get; set; }
    }

    /// <summary>Hides tools from agents.</summary>
    public static class McpToolFilter
    {
        static Func<List<McpToolInfo>, List<McpToolInfo>> filter;

        /// <summary>Is given the enabled tools, and returns those to offer. It is asked again whenever tools change.</summary>
        public static Func<List<McpToolInfo>, List<McpToolInfo>> Filter
        {
            get => filter;
            set
            {
                filter = value;
                McpToolRegistry.Invalidate();
            }
        }
    }
}
