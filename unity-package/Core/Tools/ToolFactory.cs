using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;
using Newtonsoft.Json.Linq;

namespace UiHub.Tools
{
    /// <summary>Makes a <see cref="CustomTool"/> of each way to write one. A tool that cannot work throws the reason.</summary>
    internal static class ToolFactory
    {
        public static CustomTool FromType(McpToolAttribute about, Type type)
        {
            var typed = type.GetInterfaces().FirstOrDefault(face => face.IsGenericType && face.GetGenericTypeDefinition() == typeof(IUnityMcpTool<>));
            if (typed == null && !typeof(IUnityMcpTool).IsAssignableFrom(type))
            {
                throw new NotSupportedException("a tool class must implement IUnityMcpTool<TParams> or IUnityMcpTool");
            }
            var constructor = type.GetConstructor(BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance, null, Type.EmptyTypes, null);
            if (constructor == null || type.IsAbstract || type.ContainsGenericParameters || ValueSerializer.IsReference(type))
            {
                throw new NotSupportedException("a tool class needs a parameterless constructor, and cannot be abstract, generic or a Unity object; register an instance instead");
            }
            var instance = constructor.Invoke(null);
            if (typed == null)
            {
                return FromUntyped(about, (IUnityMcpTool)instance);
            }
            var execute = typed.GetMethod(nameof(IUnityMcpTool.ExecuteAsync));
            return FromTyped(about, typed.GenericTypeArguments[0], parameters => (Task<object>)Invoke(execute, instance, parameters));
        }

        public static CustomTool FromUntyped(McpToolAttribute about, IUnityMcpTool tool) =>
            new CustomTool(about, WrittenSchema(tool.GetInputSchema()), tool.ExecuteAsync);

        public static CustomTool FromTyped(McpToolAttribute about, Type parameterType, Func<object, Task<object>> execute)
        {
            var parameters = new Parameters(parameterType, Naming.AsDeclared);
            return new CustomTool(about, parameters.InputSchema, args => execute(parameters.Bind(args)));
        }

        public static CustomTool FromMethod(McpToolAttribute about, MethodInfo method, IEnumerable<MethodInfo> schemaMethods)
        {
            var types = method.GetParameters().Select(parameter => parameter.ParameterType).ToArray();
            var argumentTypes = types.Where(type => type != typeof(CancellationToken) && type != typeof(McpToolContext)).ToArray();
            if (!method.IsPublic || !method.IsStatic || method.ContainsGenericParameters || argumentTypes.Length > 1)
            {
                throw new NotSupportedException("a tool method must be public, static and not generic, and take its arguments as one class or JObject");
            }
            if (method.ReturnType == typeof(void) && method.IsDefined(typeof(AsyncStateMachineAttribute)))
            {
                throw new NotSupportedException("nobody can wait for an async void method; return Task");
            }

            Task<object> Execute(object arguments)
            {
                var context = McpToolContext.Current;
                var values = types.Select(type => type == typeof(CancellationToken) ? context.CancellationToken : type == typeof(McpToolContext) ? context : arguments);
                return ResultOf(Invoke(method, null, values.ToArray()), method.ReturnType);
            }

            var argumentType = argumentTypes.FirstOrDefault() ?? typeof(NoParameters);
            if (argumentType != typeof(JObject))
            {
                return FromTyped(about, argumentType, Execute);
            }
            var schemaMethod = schemaMethods.FirstOrDefault(candidate => candidate.GetCustomAttribute<McpSchemaAttribute>().ToolName == about.Name);
            if (schemaMethod != null && (!schemaMethod.IsStatic || schemaMethod.GetParameters().Length > 0))
            {
                throw new NotSupportedException($"its schema method {schemaMethod.Name} must be static and take no parameters");
            }
            return new CustomTool(about, WrittenSchema(schemaMethod?.Invoke(null, null)), Execute);
        }

        /// <summary>Waits for anything that <c>await</c> takes: a task, a ValueTask, a UniTask or Unity's Awaitable.</summary>
        static async Task<object> ResultOf(object returned, Type declared)
        {
            var type = declared == typeof(object) ? returned?.GetType() : declared;
            if (returned == null || !(type.GetMethod("GetAwaiter", Type.EmptyTypes) is { } getAwaiter))
            {
                return returned;
            }
            var awaiter = Invoke(getAwaiter, returned);
            if (!(bool)awaiter.GetType().GetProperty("IsCompleted").GetValue(awaiter))
            {
                var completed = new TaskCompletionSource<bool>();
                ((INotifyCompletion)awaiter).OnCompleted(() => completed.SetResult(true));
                await completed.Task;
            }
            return Invoke(awaiter.GetType().GetMethod("GetResult"), awaiter);
        }

        static object Invoke(MethodInfo method, object target, params object[] arguments) => Invocation.Unwrapped(() => method.Invoke(target, arguments));

        /// <summary>The hub checks the rest, and says why if it refuses one.</summary>
        static JObject WrittenSchema(object schema) => schema == null
            ? Schema.AnyObject()
            : ValueSerializer.Serialize(schema is string text ? Json.Parse(text) : schema) as JObject
                ?? throw new NotSupportedException("its schema must be a JSON object");
    }
}
