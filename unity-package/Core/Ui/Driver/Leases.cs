using System;
using System.Collections.Generic;
using System.Linq;

namespace UiHub.Ui
{
    /// <summary>What has been changed to keep a target ready, and for how long.</summary>
    internal sealed class Lease
    {
        public string Id;
        public long LengthMs;

        /// <summary>The id of the live target that it styles, if any.</summary>
        public string Styled;

        /// <summary>Null until it has been set up.</summary>
        public IOpenTarget Target;
        public Func<bool> IsAllowed;
        public long EndsAt;
        public int Calls;
        public bool HasEnded;

        public UndoStack Undo { get; } = new UndoStack();
    }

    /// <summary>Takes back what no call has named for a while, so that a lost hub leaves nothing behind.</summary>
    internal sealed class Leases
    {
        readonly Dictionary<string, Lease> leases = new Dictionary<string, Lease>();
        readonly Func<long> clock;
        readonly Action<string> warn;

        public Leases(Func<long> clock, Action<string> warn)
        {
            this.clock = clock;
            this.warn = warn;
        }

        public IEnumerable<Lease> All => leases.Values;

        public Lease Find(string id) => leases.GetValueOrDefault(id ?? "");

        public Lease Add(Lease lease) => leases[lease.Id] = lease;

        /// <summary>It does not run out before the undo, and then starts afresh.</summary>
        public void Use(Lease lease, UndoStack undo)
        {
            lease.Calls++;
            undo.Push(() =>
            {
                lease.Calls--;
                lease.EndsAt = clock() + lease.LengthMs;

                // It ended while this call was still setting it up.
                if (lease.HasEnded)
                    TakeBack(lease);
            });
        }

        public void EndOverdue()
        {
            if (leases.Count > 0)
                End(lease => !lease.IsAllowed() || (lease.Calls == 0 && clock() >= lease.EndsAt));
        }

        public void End(Func<Lease, bool> which)
        {
            foreach (var lease in leases.Values.Where(which).ToList())
            {
                leases.Remove(lease.Id);
                lease.HasEnded = true;
                TakeBack(lease);
            }
        }

        // The project's callbacks run here, and no caller is there to be told.
        void TakeBack(Lease lease)
        {
            try
            {
                lease.Undo.Dispose();
            }
            catch (Exception error)
            {
                warn($"Not all that ui_interact set up could be taken back: {error}");
            }
        }
    }
}
