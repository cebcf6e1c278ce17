using System;
using System.Threading;
using System.Threading.Tasks;

namespace UiHub
{
    /// <summary>A call that waits for the main thread, or runs. The dispatcher's lock guards it.</summary>
    internal sealed class ActiveCall
    {
        public string Key;
        public FromHub.Call Message;
        public Work Work;
        public Effect Effect;
        public bool FromOwner;
        public long StartBy;
        public long Deadline;
        public CallRecord Record;
        public CallContext Context;
        public bool Started;

        /// <summary>It began before a script reload, and carries on from its checkpoint.</summary>
        public bool Resumed;

        /// <summary>The socket that last asked about it. Null from a reload until the hub asks.</summary>
        public volatile IHubPeer Listener;

        public readonly CancellationTokenSource Cancellation = new CancellationTokenSource();

        public bool MayHaveRun => Started || Resumed;

        /// <summary>Runs the handler, and gives its outcome whatever it throws. Main thread only.</summary>
        public async Task<Outcome> RunAsync()
        {
            try
            {
                var value = await (Resumed ? Work.Resume : Work.Run)(Context);
                return Outcome.Of(value, Context.Pictures);
            }
            catch (CallException error)
            {
                return Outcome.Failed(error.Failure);
            }
            catch (OperationCanceledException) when (Cancellation.IsCancellationRequested)
            {
                return Outcome.Failed(ErrorCode.Cancelled, $"{Work.Name} was stopped part of the way through");
            }
            catch (Exception error)
            {
                return Outcome.Failed(Work.FaultCode, $"{Work.Name} threw {Describe(error)}");
            }
        }

        /// <summary>Cancels from the pool, since a handler's callbacks may block or throw.</summary>
        public void Interrupt() => Task.Run(Cancellation.Cancel);

        static string Describe(Exception error)
        {
            while (error is AggregateException { InnerExceptions: { Count: 1 } })
            {
                error = error.InnerException;
            }
            var cause = error.InnerException == null ? "" : $" (caused by {error.GetBaseException().Message})";
            var place = error.StackTrace?.Split('\n')[0].Trim();
            return $"{error.GetType().Name}: {error.Message}{cause}\n{place}".TrimEnd();
        }
    }
}
