using System.Collections.Generic;
using System.Linq;

namespace UiHub
{
    /// <summary>What the dispatcher carries across a script reload.</summary>
    internal sealed class SavedCalls
    {
        public List<JournalEntry> Journal = new List<JournalEntry>();
        public List<SuspendedCall> Suspended = new List<SuspendedCall>();

        /// <summary>The log of the calls that have ended, oldest first.</summary>
        public List<CallRecord> Ended = new List<CallRecord>();
    }

    /// <summary>A call that was under way when scripts reloaded.</summary>
    internal sealed class SuspendedCall
    {
        public string Key;
        public FromHub.Call Message;
        public bool FromOwner;
        public long Deadline;
        public string Checkpoint;
        public bool Cancelled;
        public CallRecord Record;
    }

    internal sealed partial class Dispatcher
    {
        /// <summary>
        /// Stops taking calls, and returns what must outlast the reload. Calls that have not started
        /// are left out, so the hub hears <c>unseen</c> and sends them again.
        /// </summary>
        public SavedCalls Suspend()
        {
            lock (gate)
            {
                closed = true;
                var saved = new SavedCalls
                {
                    Journal = journal.Entries.Where(entry => entry.Outcome != null).ToList(),
                    Ended = log.NewestFirst().Where(record => record.Outcome != null).Reverse().ToList(),
                    Suspended = active.Where(call => call.MayHaveRun && call.Effect == Effect.Act).Select(call => new SuspendedCall
                    {
                        Key = call.Key,
                        Message = call.Message,
                        FromOwner = call.FromOwner,
                        Deadline = call.Deadline,
                        Checkpoint = call.Context.Checkpoint,
                        Cancelled = call.Cancellation.IsCancellationRequested,
                        Record = call.Record,
                    }).ToList(),
                };
                active.Clear();
                return saved;
            }
        }

        public void Restore(SavedCalls saved)
        {
            lock (gate)
            {
                saved.Ended.ForEach(log.Add);
                foreach (var entry in saved.Journal)
                {
                    journal.Open(entry.Key, entry.Deadline);
                    journal.Close(entry.Key, entry.Outcome);
                }
                saved.Suspended.ForEach(Resume);
            }
        }

        /// <summary>Stops taking calls for good, and asks those that run to stop.</summary>
        public void Close()
        {
            lock (gate)
            {
                closed = true;
                active.ForEach(call => call.Interrupt());
                active.Clear();
            }
        }

        void Resume(SuspendedCall suspended)
        {
            var call = new ActiveCall
            {
                Key = suspended.Key,
                Message = suspended.Message,
                Work = handlers.Resolve(suspended.Message),
                Effect = Effect.Act,
                FromOwner = suspended.FromOwner,
                Deadline = suspended.Deadline,
                Record = suspended.Record,
                Resumed = true,
            };
            log.Add(call.Record);
            journal.Open(call.Key, call.Deadline);
            Activate(call);
            call.Context.Checkpoint = suspended.Checkpoint;

            if (suspended.Checkpoint == null || call.Work.Resume == null)
            {
                Finish(call, Outcome.Failed(
                    ErrorCode.OutcomeUnknown,
                    $"scripts reloaded while {call.Work.Name} ran, so it may or may not have taken effect; check before running it again"));
            }
            else if (suspended.Cancelled)
            {
                call.Cancellation.Cancel();
            }
        }
    }
}
