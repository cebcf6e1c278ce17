using System;
using System.Collections.Concurrent;
using System.Threading;
using System.Threading.Tasks;

namespace UiHub
{
    /// <summary>
    /// Brings a handler's <c>await</c> back to the main thread. Unlike Unity's own context it wakes a
    /// sleeping Editor, and it behaves the same outside Unity.
    /// </summary>
    internal sealed class MainThread : SynchronizationContext
    {
        readonly ConcurrentQueue<Action> queue = new ConcurrentQueue<Action>();
        readonly int threadId = Environment.CurrentManagedThreadId;
        readonly IEngineHost host;

        public MainThread(IEngineHost host) => this.host = host;

        public override SynchronizationContext CreateCopy() => this;

        public override void Post(SendOrPostCallback d, object state)
        {
            queue.Enqueue(() => d(state));
            // Waking from the main thread would make a handler that waits tick by tick spin.
            if (Environment.CurrentManagedThreadId != threadId)
            {
                host.Wake();
            }
        }

        public override void Send(SendOrPostCallback d, object state)
        {
            if (Environment.CurrentManagedThreadId == threadId)
            {
                d(state);
                return;
            }
            var work = new Task(() => d(state));
            Post(_ => work.RunSynchronously(), null);
            work.GetAwaiter().GetResult();
        }

        /// <summary>Runs what was posted before now. What that posts in turn waits for the next tick.</summary>
        public void RunPosted()
        {
            for (var left = queue.Count; left > 0 && queue.TryDequeue(out var work); left--)
            {
                Run(work);
            }
        }

        public void Run(Action work)
        {
            var previous = Current;
            SetSynchronizationContext(this);
            try
            {
                work();
            }
            catch (Exception error)
            {
                // Only an `async void` method or a progress handler of a tool gets here.
                host.Warn($"Work that a tool left running has failed: {error}");
            }
            finally
            {
                SetSynchronizationContext(previous);
            }
        }
    }
}
