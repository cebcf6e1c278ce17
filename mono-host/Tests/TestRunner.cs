using System;
using System.Collections.Concurrent;
using System.Linq;
using System.Reflection;
using System.Threading;
using System.Threading.Tasks;

namespace UiHub.Tests
{
    /// <summary>Marks a static method, plain or async, as a test.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class TestAttribute : Attribute
    {
    }

    /// <summary>Runs the tests whose names hold the first argument. As in Unity, an <c>await</c> resumes on the thread that began the test.</summary>
    internal sealed class TestRunner : SynchronizationContext
    {
        static readonly TimeSpan Patience = TimeSpan.FromSeconds(60);

        readonly BlockingCollection<Action> posted = new BlockingCollection<Action>();

        public override void Post(SendOrPostCallback d, object state) => posted.Add(() => d(state));

        static int Main(string[] args)
        {
            var tests = typeof(TestRunner).Assembly.GetTypes()
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static))
                .Where(method => method.IsDefined(typeof(TestAttribute)) && NameOf(method).Contains(args.FirstOrDefault() ?? "", StringComparison.OrdinalIgnoreCase))
                .OrderBy(NameOf, StringComparer.Ordinal)
                .ToList();
            var failures = tests.Count(test => !new TestRunner().Passes(test));
            Console.WriteLine($"{tests.Count - failures} passed, {failures} failed");
            return failures == 0 && tests.Count > 0 ? 0 : 1;
        }

        static string NameOf(MethodInfo test) => $"{test.DeclaringType.Name}.{test.Name}";

        bool Passes(MethodInfo test)
        {
            SetSynchronizationContext(this);
            try
            {
                var running = test.Invoke(null, null) as Task ?? Task.CompletedTask;
                running.ContinueWith(_ => posted.Add(() => { }), TaskScheduler.Default);
                for (var deadline = DateTime.UtcNow + Patience; !running.IsCompleted;)
                {
                    if (DateTime.UtcNow > deadline)
                    {
                        throw new TimeoutException("The test did not end.");
                    }
                    if (posted.TryTake(out var work, Patience))
                    {
                        work();
                    }
                }
                running.GetAwaiter().GetResult();
                return true;
            }
            catch (Exception error)
            {
                Console.WriteLine($"FAILED {NameOf(test)}\n{(error is TargetInvocationException ? error.InnerException : error)}\n");
                return false;
            }
        }
    }
}
