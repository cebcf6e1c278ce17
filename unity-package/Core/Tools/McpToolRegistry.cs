using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Threading.Tasks;
using Newtonsoft.Json.Linq;

namespace UiHub.Tools
{
    /// <summary>The project's tools: those marked <see cref="McpToolAttribute"/>, and those registered at run time. Main thread only.</summary>
    public static class McpToolRegistry
    {
        static readonly Dictionary<string, CustomTool> Marked = new Dictionary<string, CustomTool>();
        static readonly Dictionary<string, CustomTool> Registered = new Dictionary<string, CustomTool>();
        static readonly List<string> Refused = new List<string>();
        static Func<IEnumerable<MemberInfo>> findMarked = () => ToolScanner.FindIn(AppDomain.CurrentDomain.GetAssemblies());
        static bool scanned;

        /// <summary>Raised after a tool has been registered or removed, and after a refresh.</summary>
        public static event Action<ToolChangeEventArgs> ToolsChanged;

        internal static event Action Invalidated;

        /// <summary>What happened to the registry.</summary>
        public enum ToolChangeType
        {
            /// <summary>A tool was registered under a new name.</summary>
            Added,

            /// <summary>A tool was unregistered.</summary>
            Removed,

            /// <summary>A tool took the place of another.</summary>
            Updated,

            /// <summary>The marked tools were looked for again.</summary>
            Refreshed,
        }

        /// <summary>Offers a tool until the next script reload, in place of any other of that name.</summary>
        /// <exception cref="ArgumentException">The name or the schema cannot be used.</exception>
        public static void RegisterTool(string toolName, IUnityMcpTool tool, string description = null, bool enabledByDefault = true, string[] groups = null, bool readOnly = false)
        {
            _ = tool ?? throw new ArgumentNullException(nameof(tool));
            Register(About(toolName, description, enabledByDefault, groups, readOnly), about => ToolFactory.FromUntyped(about, tool));
        }

        /// <summary>Offers a typed tool until the next script reload, in place of any other of that name.</summary>
        /// <exception cref="ArgumentException">The name or the parameter type cannot be used.</exception>
        public static void RegisterTool<TParams>(string toolName, IUnityMcpTool<TParams> tool, string description = null, bool enabledByDefault = true, string[] groups = null, bool readOnly = false)
            where TParams : class
        {
            _ = tool ?? throw new ArgumentNullException(nameof(tool));
            Register(
                About(toolName, description, enabledByDefault, groups, readOnly),
                about => ToolFactory.FromTyped(about, typeof(TParams), parameters => tool.ExecuteAsync((TParams)parameters)));
        }

        /// <summary>Withdraws a tool, and returns whether there was one.</summary>
        public static bool UnregisterTool(string toolName)
        {
            ScanOnce();
            var name = CustomTool.PublishedName(toolName);
            var removed = Registered.Remove(name) | Marked.Remove(name);
            if (removed)
            {
                Notify(ToolChangeType.Removed, name);
            }
            return removed;
        }

        /// <summary>Drops the tools registered at run time, and looks for the marked ones again.</summary>
        public static void RefreshTools()
        {
            Registered.Clear();
            scanned = false;
            Notify(ToolChangeType.Refreshed, null);
        }

        /// <summary>The tools that are offered to agents, by name.</summary>
        public static McpToolInfo[] GetAvailableTools() => Available().Select(tool => tool.Info()).ToArray();

        /// <summary>Runs a tool from your own code, and gives what it returned.</summary>
        /// <exception cref="ArgumentException">There is no such tool, or an argument is wrong.</exception>
        public static async Task<object> ExecuteToolAsync(string toolName, JObject parameters)
        {
            var tool = All().FirstOrDefault(candidate => candidate.Spec.Name == CustomTool.PublishedName(toolName))
                ?? throw new ArgumentException($"There is no tool named {toolName}.", nameof(toolName));
            try
            {
                return await tool.ExecuteAsync(parameters ?? new JObject());
            }
            catch (CallException error) when (error.Code == ErrorCode.InvalidArgument)
            {
                throw new ArgumentException(error.Message, nameof(parameters));
            }
        }

        /// <summary>Takes the host's way to find marked tools. What was registered before the engine started stays.</summary>
        internal static void Load(Func<IEnumerable<MemberInfo>> find)
        {
            findMarked = find;
            ScanOnce();
        }

        internal static void Invalidate() => Invalidated?.Invoke();

        /// <summary>The tools to offer, and a line for each one that cannot work.</summary>
        internal static (IReadOnlyList<TaskHandler> Tasks, IReadOnlyList<string> Refusals) Offer()
        {
            try
            {
                return (Available().Select(tool => new TaskHandler { Spec = tool.Spec, Run = tool.AnswerAsync }).ToArray(), Refused.ToArray());
            }
            catch (Exception error)
            {
                // The filter may be all that hides a dangerous tool.
                return (Array.Empty<TaskHandler>(), new[] { $"All tools: {nameof(McpToolFilter)}.{nameof(McpToolFilter.Filter)} threw {error.GetType().Name}: {error.Message}" });
            }
        }

        static IEnumerable<CustomTool> All()
        {
            ScanOnce();
            return Marked.Values.Where(tool => !Registered.ContainsKey(tool.Spec.Name)).Concat(Registered.Values).OrderBy(tool => tool.Spec.Name, StringComparer.Ordinal);
        }

        static List<CustomTool> Available()
        {
            var enabled = All().Where(tool => tool.About.EnabledByDefault).ToList();
            var kept = McpToolFilter.Filter?.Invoke(enabled.ConvertAll(tool => tool.Info()));
            return kept == null ? enabled : enabled.FindAll(tool => kept.Exists(info => info.name == tool.Spec.Name));
        }

        static McpToolAttribute About(string name, string description, bool enabled, string[] groups, bool readOnly) =>
            new McpToolAttribute(name, description) { EnabledByDefault = enabled, Groups = groups, ReadOnly = readOnly };

        static void Register(McpToolAttribute about, Func<McpToolAttribute, CustomTool> make)
        {
            CustomTool tool;
            try
            {
                tool = make(about);
            }
            catch (NotSupportedException error)
            {
                throw new ArgumentException($"The tool {about.Name} was refused: {error.Message}.", error);
            }
            var replaces = Registered.ContainsKey(tool.Spec.Name) || Marked.ContainsKey(tool.Spec.Name);
            Registered[tool.Spec.Name] = tool;
            Notify(replaces ? ToolChangeType.Updated : ToolChangeType.Added, tool.Spec.Name);
        }

        static void ScanOnce()
        {
            if (scanned)
            {
                return;
            }
            scanned = true;
            Marked.Clear();
            Refused.Clear();
            // Sorted, so that the same one of two namesakes wins every time.
            var members = findMarked().Distinct().OrderBy(Place, StringComparer.Ordinal).ToList();
            var schemaMethods = members.OfType<MethodInfo>().Where(method => method.IsDefined(typeof(McpSchemaAttribute))).ToList();
            foreach (var member in members)
            {
                if (member.GetCustomAttribute<McpToolAttribute>(inherit: false) is { } about)
                {
                    Add(about, member, schemaMethods);
                }
            }
        }

        static void Add(McpToolAttribute about, MemberInfo member, List<MethodInfo> schemaMethods)
        {
            try
            {
                var tool = member is Type type ? ToolFactory.FromType(about, type) : ToolFactory.FromMethod(about, (MethodInfo)member, schemaMethods);
                if (!Marked.TryAdd(tool.Spec.Name, tool))
                {
                    throw new NotSupportedException("another tool has this name; rename one");
                }
            }
            catch (Exception error)
            {
                var cause = error.GetBaseException();
                Refused.Add($"{about.Name} ({Place(member)}): {(cause is NotSupportedException ? "" : $"setting it up threw {cause.GetType().Name}: ")}{cause.Message}");
            }
        }

        static string Place(MemberInfo member) => member is Type type ? type.FullName : $"{member.DeclaringType.FullName}.{member.Name}";

        static void Notify(ToolChangeType change, string name)
        {
            Invalidate();
            ToolsChanged?.Invoke(new ToolChangeEventArgs(change, name));
        }

        /// <summary>One change to the registry.</summary>
        public sealed class ToolChangeEventArgs : EventArgs
        {
            internal ToolChangeEventArgs(ToolChangeType changeType, string toolName)
            {
                ChangeType = changeType;
                ToolName = toolName;
            }

            /// <summary>What happened.</summary>
            public ToolChangeType ChangeType { get; }

            /// <summary>The tool that it happened to. Null for a refresh.</summary>
            public string ToolName { get; }
        }
    }
}
