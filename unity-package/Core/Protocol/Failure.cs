using System;
using Newtonsoft.Json.Linq;

namespace UiHub
{
    /// <summary>Why a call failed, as it crosses the link.</summary>
    internal sealed class Failure
    {
        public string Code;
        public string Message;
        public JToken Data;

        public override string ToString() => $"{Code}: {Message}";
    }

    /// <summary>Ends a call with an error code. The message names the cause and the next step.</summary>
    internal class CallException : Exception
    {
        public CallException(string code, string message, object data = null) : base(message)
        {
            Failure = new Failure { Code = code, Message = message, Data = data == null ? null : Json.ToToken(data) };
        }

        public Failure Failure { get; }

        public string Code => Failure.Code;
    }
}
