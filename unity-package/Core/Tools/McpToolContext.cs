using System;
using System.Threading;

namespace UiHub.Tools
{
    /// <summary>The call that a tool is answering. A static tool method may also take it as a parameter.</summary>
    public sealed class McpToolContext
    {
        static readonly AsyncLocal<McpToolContext> Running = new AsyncLocal<McpToolContext>();

        readonly CallContext call;

        internal McpToolContext(CallContext call) => this.call = call;

        /// <summary>
        /// The context of the running tool, which holds across <c>await</c>. Outside a call, as in a unit
        /// test, it is one that is never cancelled and sends nothing.
        /// </summary>
        public static McpToolContext Current
        {
            get => Running.Value ?? new McpToolContext(new CallContext("", "", CancellationToken.None));
            internal set => Running.Value = value;
        }

        /// <summary>The name of the caller's token.</summary>
        public string CallerName => call.CallerName;

        /// <summary>Fires, off the main thread, when the agent gives up, time runs out or the owner pauses access.</summary>
        public CancellationToken CancellationToken => call.Cancellation;

        /// <summary>Tells the agent how far the work has come. Frequent reports are thinned out.</summary>
        public void ReportProgress(double done, double? total = null, string message = null) => call.ReportProgress(done, total, message);

        /// <summary>Shows the agent a picture beside the result.</summary>
        /// <param name="data">A whole PNG or JPEG file, such as <c>EncodeToPNG</c> returns.</param>
        public void AddImage(byte[] data) =>
            call.AddPicture(data, Picture.MediaTypeOf(data) ?? throw new ArgumentException("An image must be a PNG or JPEG file.", nameof(data)));
    }
}
