using System;

namespace UiHub.Tools
{
    /// <summary>Offers a tool class, or a public static method, to agents.</summary>
    [AttributeUsage(AttributeTargets.Class | AttributeTargets.Method, Inherited = false)]
    public sealed class McpToolAttribute : Attribute
    {
        /// <summary>Names and describes the tool.</summary>
        /// <param name="name">Letters, digits, <c>_</c> and <c>-</c>. A dot becomes <c>_</c>.</param>
        /// <param name="description">What the agent reads to decide when to use it.</param>
        /// <param name="title">A name for people.</param>
        /// <param name="annotations">See <see cref="Annotations"/>.</param>
        public McpToolAttribute(string name, string description = null, string title = null, object annotations = null)
        {
            Name = name;
            Description = description;
            Title = title;
            Annotations = annotations;
        }

        /// <summary>The name that agents call.</summary>
        public string Name { get; }

        /// <summary>What the agent reads to decide when to use the tool.</summary>
        public string Description { get; }

        /// <summary>A name for people.</summary>
        public string Title { get; }

        /// <summary>
        /// Promises that the tool changes nothing. Agents that may only look can then run it, and after
        /// a dropped link it may be run again. Any other tool needs the right to act, and runs at most once.
        /// </summary>
        public bool ReadOnly { get; set; }

        /// <summary>False keeps the tool from agents.</summary>
        public bool EnabledByDefault { get; set; } = true;

        /// <summary>Labels of your own, for <see cref="McpToolFilter"/>. Agents do not see them.</summary>
        public string[] Groups { get; set; }

        /// <summary>Data of your own, for <see cref="McpToolFilter"/>. Agents do not see it.</summary>
        public object Annotations { get; set; }
    }

    /// <summary>Describes one argument: a property or field of a parameter type, or a record's parameter.</summary>
    [AttributeUsage(AttributeTargets.Property | AttributeTargets.Field | AttributeTargets.Parameter)]
    public sealed class McpDescriptionAttribute : Attribute
    {
        /// <summary>Describes the argument.</summary>
        public McpDescriptionAttribute(string description) => Description = description;

        /// <summary>What the agent reads about the argument.</summary>
        public string Description { get; }

        /// <summary>A call without this argument fails before the tool runs.</summary>
        public bool Required { get; set; }

        /// <summary>Limits a string to the names of this enum.</summary>
        public Type EnumType { get; set; }

        /// <summary>The value when the argument is left out. It wins over an initializer.</summary>
        public object Default { get; set; }

        /// <summary>Whether <see cref="Default"/> is set.</summary>
        public bool HasDefault => Default != null;
    }

    /// <summary>Marks a parameterless static method that returns the input schema of a tool that takes a <c>JObject</c>.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    public sealed class McpSchemaAttribute : Attribute
    {
        /// <summary>Names the tool.</summary>
        public McpSchemaAttribute(string toolName) => ToolName = toolName;

        /// <summary>The name in the tool's <see cref="McpToolAttribute"/>.</summary>
        public string ToolName { get; }
    }

    /// <summary>
    /// Lets an existing tool compile unchanged. Output schemas are not published, since a client that
    /// is given one hides a result's text and images from the model.
    /// </summary>
    [AttributeUsage(AttributeTargets.Method)]
    public sealed class McpOutputSchemaAttribute : Attribute
    {
        /// <summary>Names the tool.</summary>
        public McpOutputSchemaAttribute(string toolName) => ToolName = toolName;

        /// <summary>The name in the tool's <see cref="McpToolAttribute"/>.</summary>
        public string ToolName { get; }
    }
}
