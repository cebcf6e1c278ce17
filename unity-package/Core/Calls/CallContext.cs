using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;

namespace UiHub
{
    /// <summary>What a handler knows about its call, and what it can send besides its result.</summary>
    internal sealed class CallContext
    {
        public const int UnthrottledProgressReports = 16;
        public const int ProgressIntervalMs = 100;
        const int MaxProgressMessageLength = 1000;

        readonly object gate = new object();
        readonly List<Picture> pictures = new List<Picture>();
        readonly Action<SocketFrame> send;
        long pictureBytes;
        int progressReports;
        long lastProgressAt;

        public CallContext(string id, string callerName, CancellationToken cancellation, Action<SocketFrame> send = null)
        {
            Id = id;
            CallerName = callerName;
            Cancellation = cancellation;
            this.send = send;
        }

        public string Id { get; }

        public string CallerName { get; }

        public Effect Effect { get; set; } = Effect.Look;

        /// <summary>The caller's role and the owner's consent both allow acting. Without it, a view neither imports nor scrolls.</summary>
        public bool MayAct { get; set; }

        /// <summary>Whether the owner lets this caller act now. It still answers after the call, for what the call has left in place.</summary>
        public Func<bool> ConsentsToActing { get; set; } = () => true;

        /// <summary>Fires, off the main thread, when nobody waits any more or the owner withdraws consent.</summary>
        public CancellationToken Cancellation { get; }

        /// <summary>
        /// Set this before starting something that reloads scripts. Afterwards the task's
        /// <c>resume</c> handler finds it here, and answers the call.
        /// </summary>
        public string Checkpoint { get; set; }

        public IReadOnlyList<Picture> Pictures
        {
            get
            {
                lock (gate)
                {
                    return pictures.ToArray();
                }
            }
        }

        public void ReportProgress(double done, double? total = null, string message = null)
        {
            lock (gate)
            {
                var now = Clock.Now();
                if (progressReports >= UnthrottledProgressReports && now - lastProgressAt < ProgressIntervalMs)
                {
                    return;
                }
                progressReports++;
                lastProgressAt = now;
            }
            send?.Invoke(ToHub.Progress(Id, done, total, Secrets.Shared.Redact(Excerpt.Of(message, MaxProgressMessageLength))));
        }

        /// <summary>Attaches a picture to the result, and returns the index by which the result names it.</summary>
        public int AddPicture(byte[] data, string mediaType = "image/png")
        {
            // The limit is on the whole message, header included.
            const int HeaderRoom = 1024;
            lock (gate)
            {
                if (data.Length > Limits.MaxBlobBytes - HeaderRoom || pictureBytes + data.Length > Limits.MaxCallBlobBytes || pictures.Count == Limits.MaxCallBlobs)
                {
                    throw new CallException(
                        ErrorCode.TooLarge,
                        $"a call may return {Limits.MaxCallBlobs} pictures, under {Limits.MaxBlobBytes >> 20} MiB each and {Limits.MaxCallBlobBytes >> 20} MiB in all; ask for fewer or smaller ones");
                }
                pictureBytes += data.Length;
                pictures.Add(new Picture { MediaType = mediaType, Data = data });
                return pictures.Count - 1;
            }
        }

        public async Task NextTick()
        {
            await Task.Yield();
            Cancellation.ThrowIfCancellationRequested();
        }

        public Task Delay(TimeSpan time) => Task.Delay(time, Cancellation);
    }
}
