using System.Threading.Tasks;

namespace UiHub.Tools
{
    /// <summary>A tool whose schema comes from its parameter type. One instance serves every call.</summary>
    /// <typeparam name="TParams">A class or record with a property or field for each argument.</typeparam>
    public interface IUnityMcpTool<TParams> where TParams : class
    {
        /// <summary>Runs on the main thread. The result goes to the agent as JSON, and an exception as an error.</summary>
        Task<object> ExecuteAsync(TParams parameters);
    }

    /// <summary>A tool that reads its own arguments. One instance serves every call.</summary>
    public interface IUnityMcpTool
    {
        /// <summary>Runs on the main thread, with the arguments as a <c>JObject</c>.</summary>
        Task<object> ExecuteAsync(object parameters);

        /// <summary>A JSON Schema with an object root, or null to accept any arguments.</summary>
        object GetInputSchema() => null;

        /// <summary>Never called: see <see cref="McpOutputSchemaAttribute"/>.</summary>
        object GetOutputSchema() => null;
    }
}
