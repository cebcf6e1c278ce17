using System;
using System.Linq;
using System.Threading.Tasks;
using Newtonsoft.Json.Linq;

namespace UiHub.Tools
{
    /// <summary>One of the project's tools, however it was written.</summary>
    internal sealed class CustomTool
    {
        public const int MaxSchemaLength = 64 << 10;
        // Limit: the characters of a tool's description. It is cut, and the hub's own limit still holds.
        public const int MaxDescriptionLength = 4000;
        const int HashLength = 8;

        readonly Func<JObject, Task<object>> execute;

        /// <exception cref="NotSupportedException">With the reason, for the tool's author.</exception>
        public CustomTool(McpToolAttribute about, JObject inputSchema, Func<JObject, Task<object>> execute)
        {
            if (Json.Write(inputSchema).Length > MaxSchemaLength)
            {
                throw new NotSupportedException($"its schema is over {MaxSchemaLength >> 10} KiB; take fewer arguments, or describe them more briefly");
            }
            this.execute = execute;
            About = about;
            Spec = new TaskSpec
            {
                Name = PublishedName(about.Name),
                Title = Excerpt.Of(about.Title, MaxDescriptionLength),
                Description = Excerpt.Of(about.Description ?? about.Title ?? about.Name, MaxDescriptionLength),
                InputSchema = inputSchema,
                ReadOnly = about.ReadOnly,
                Custom = true,
            };
            if (Spec.Name.Length == 0 || !Spec.Name.All(c => c == '_' || c == '-' || (c < 128 && char.IsLetterOrDigit(c))))
            {
                throw new NotSupportedException("a tool's name is made of the letters A to Z, digits, _ and -");
            }
        }

        public McpToolAttribute About { get; }

        public TaskSpec Spec { get; }

        /// <summary>Clients take no dots, and put a prefix of their own in front of a name that must stay short.</summary>
        public static string PublishedName(string name)
        {
            name = (name ?? "").Replace('.', '_');
            return name.Length <= Limits.MaxTaskNameLength
                ? name
                : $"{name.Substring(0, Limits.MaxTaskNameLength - HashLength - 1)}_{Hash.Sha256Hex(name).Substring(0, HashLength)}";
        }

        public McpToolInfo Info() => new McpToolInfo
        {
            name = Spec.Name,
            title = Spec.Title,
            description = Spec.Description,
            inputSchema = Spec.InputSchema.DeepClone(),
            annotations = About.Annotations,
            groups = About.Groups ?? Array.Empty<string>(),
        };

        /// <summary>A tool with nothing to say may well return a null task.</summary>
        public Task<object> ExecuteAsync(JObject args) => execute(args) ?? Task.FromResult<object>(null);

        public async Task<object> AnswerAsync(JObject args, CallContext call)
        {
            McpToolContext.Current = new McpToolContext(call);
            var result = await ExecuteAsync(args);
            if (result is Response.Failed failed)
            {
                throw new CallException(ErrorCode.TaskFailed, failed.error ?? $"{Spec.Name} failed", failed.data == null ? null : ValueSerializer.Serialize(failed.data));
            }
            return ValueSerializer.Serialize(result);
        }
    }
}
