namespace UiHub.Tools
{
    /// <summary>The usual envelopes of a tool's result. Using them is optional.</summary>
    public static class Response
    {
        /// <summary>A result that says what was done.</summary>
        public static object Success(string message, object data = null) =>
            data == null ? new { success = true, message } : (object)new { success = true, message, data };

        /// <summary>A result that reaches the agent as a <c>task_failed</c> error.</summary>
        public static object Error(string message, object data = null) => new Failed(message, data);

        internal sealed class Failed
        {
            public readonly bool success;
            public readonly string error;
            public readonly object data;

            public Failed(string error, object data)
            {
                this.error = error;
                this.data = data;
            }
        }
    }
}
