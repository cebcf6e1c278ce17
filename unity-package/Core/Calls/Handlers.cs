using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace UiHub
{
    /// <summary>The parameters of a method or task that has none.</summary>
    internal sealed class NoParameters
    {
    }

    /// <summary>A task as the dispatcher runs it, built in or the project's own.</summary>
    internal sealed class TaskHandler
    {
        public TaskSpec Spec;
        public Func<JObject, CallContext, Task<object>> Run;
        public Func<JObject, CallContext, Task<object>> Resume;
    }

    /// <summary>A call that has been matched with its handler.</summary>
    internal sealed class Work
    {
        public string Name;
        public Effect Effect;

        /// <summary>The error code for an exception that the handler did not mean to throw.</summary>
        public string FaultCode = ErrorCode.Internal;
        public Func<CallContext, Task<object>> Run;
        public Func<CallContext, Task<object>> Resume;

        public static Work Failing(string name, string code, string message) =>
            new Work { Name = name, Run = _ => throw new CallException(code, message) };
    }

    /// <summary>The methods and tasks that an engine answers.</summary>
    internal sealed class Handlers
    {
        const string RunTask = "task.run";

        readonly object gate = new object();
        readonly SortedDictionary<string, Func<JToken, Work>> methods = new SortedDictionary<string, Func<JToken, Work>>(StringComparer.Ordinal);
        readonly List<TaskHandler> builtIn = new List<TaskHandler>();
        IReadOnlyList<TaskHandler> custom = Array.Empty<TaskHandler>();

        public Handlers() => builtIn.Add(new TaskHandler
        {
            Spec = new TaskSpec
            {
                Name = "echo",
                Description = "Returns its arguments, which shows that the project's main thread answers.",
                InputSchema = Schema.AnyObject(),
                ReadOnly = true,
            },
            Run = (args, _) => Task.FromResult<object>(args),
        });

        public IReadOnlyList<string> Capabilities => methods.Keys.ToArray();

        public IReadOnlyList<TaskSpec> Tasks => builtIn.Concat(custom).Select(task => task.Spec).ToArray();

        public void AddMethod<TParams>(string name, Func<TParams, Effect> effect, Func<TParams, CallContext, Task<object>> run)
        {
            lock (gate)
            {
                methods.Add(name, json =>
                {
                    var parameters = Json.Read<TParams>(json);
                    return new Work { Name = name, Effect = effect(parameters), Run = call => run(parameters, call) };
                });
            }
        }

        public void AddTask<TParams>(string name, string description, Effect effect, Func<TParams, CallContext, Task<object>> run, Func<TParams, CallContext, Task<object>> resume)
        {
            var parameters = new Parameters(typeof(TParams), Naming.CamelCase);
            Func<JObject, CallContext, Task<object>> Bound(Func<TParams, CallContext, Task<object>> handler) =>
                (args, call) => handler((TParams)parameters.Bind(args), call);

            lock (gate)
            {
                builtIn.Add(new TaskHandler
                {
                    Spec = new TaskSpec { Name = name, Description = description, InputSchema = parameters.InputSchema, ReadOnly = effect == Effect.Look },
                    Run = Bound(run),
                    Resume = resume == null ? null : Bound(resume),
                });
            }
        }

        /// <summary>Replaces the project's own tasks, and returns a line for each one that it left out.</summary>
        public IReadOnlyList<string> SetCustomTasks(IEnumerable<TaskHandler> tasks)
        {
            var accepted = new List<TaskHandler>();
            var refusals = new List<string>();
            foreach (var task in tasks)
            {
                if (builtIn.Exists(other => other.Spec.Name == task.Spec.Name))
                {
                    refusals.Add($"{task.Spec.Name}: a built-in task has this name; choose another");
                }
                else if (builtIn.Count + accepted.Count >= Limits.MaxTasks)
                {
                    refusals.Add($"{task.Spec.Name}: a project may have {Limits.MaxTasks} tasks in all; remove or merge some");
                }
                else
                {
                    accepted.Add(task);
                }
            }
            lock (gate)
            {
                custom = accepted;
            }
            return refusals;
        }

        /// <summary>Runs on a socket thread, so it touches none of the project's code. A bad call gets work that fails.</summary>
        public Work Resolve(FromHub.Call call)
        {
            var parameters = call.Params == null || call.Params.Type == JTokenType.Null ? new JObject() : call.Params;
            try
            {
                lock (gate)
                {
                    if (call.Method == RunTask)
                    {
                        return ResolveTask(Json.Read<TaskCall>(parameters));
                    }
                    return methods.TryGetValue(call.Method, out var method)
                        ? method(parameters)
                        : Work.Failing(call.Method, ErrorCode.Unsupported, $"this project does not answer {call.Method}");
                }
            }
            catch (Exception error)
            {
                return Work.Failing(call.Method, ErrorCode.InvalidArgument, $"the parameters of {call.Method} cannot be read: {error.Message}");
            }
        }

        Work ResolveTask(TaskCall request)
        {
            var task = builtIn.Concat(custom).FirstOrDefault(candidate => candidate.Spec.Name == request.Name);
            if (task == null)
            {
                return Work.Failing(request.Name, ErrorCode.UnknownTask, $"this project has no task named {request.Name}; list_tasks shows those that it has");
            }
            var args = request.Args ?? new JObject();
            return new Work
            {
                Name = request.Name,
                Effect = task.Spec.ReadOnly ? Effect.Look : Effect.Act,
                FaultCode = ErrorCode.TaskFailed,
                Run = call => task.Run(args, call),
                Resume = task.Resume == null ? null : call => task.Resume(args, call),
            };
        }

        sealed class TaskCall
        {
            [JsonRequired] public string Name { get; set; }

            public JObject Args { get; set; }
        }
    }
}
