using System.Collections.Generic;
using System.Linq;
using System.Text;
using Newtonsoft.Json.Linq;

namespace UiHub
{
    /// <summary>Writes the messages that an engine sends. The type comes first, which spares the hub a scan.</summary>
    internal static class ToHub
    {
        public const int ProtocolVersion = 1;

        public static SocketFrame Hello(ProjectInfo project, string session, IEnumerable<string> capabilities, IEnumerable<TaskSpec> tasks, Status status) =>
            Text(new { type = "hello", protocol = ProtocolVersion, project, session, capabilities, tasks, status });

        public static SocketFrame Heartbeat(uint? seq, long stallMs) => Text(new { type = "heartbeat", seq, stallMs });

        public static SocketFrame Update(Status status, IEnumerable<TaskSpec> tasks, bool filesChanged) =>
            Text(new { type = "update", status, tasks, filesChanged = filesChanged ? true : (bool?)null });

        public static SocketFrame Reloading() => Text(new { type = "reloading" });

        public static SocketFrame Goodbye() => Text(new { type = "goodbye" });

        public static SocketFrame Progress(string id, double done, double? total, string message) =>
            Text(new { type = "progress", id, done, total, message });

        public static SocketFrame Result(string id, string valueJson) => Text(new { type = "result", id, value = new JRaw(valueJson) });

        public static SocketFrame Failure(string id, Failure error) => Text(new { type = "failure", id, error });

        public static SocketFrame Unseen(string id) => Text(new { type = "unseen", id });

        public static SocketFrame Blob(string id, int index, Picture picture)
        {
            var header = Encoding.UTF8.GetBytes(Json.Write(new { id, index, picture.MediaType }));
            var length = new[] { 24, 16, 8, 0 }.Select(shift => (byte)(header.Length >> shift));
            return new SocketFrame(isText: false, length.Concat(header).ToArray(), picture.Data);
        }

        static SocketFrame Text(object message) => new SocketFrame(isText: true, Encoding.UTF8.GetBytes(Json.Write(message)));
    }

    /// <summary>One WebSocket message, in parts so that a picture need not be copied behind its header.</summary>
    internal sealed class SocketFrame
    {
        public SocketFrame(bool isText, params byte[][] parts)
        {
            IsText = isText;
            Parts = parts;
            Length = parts.Sum(part => (long)part.Length);
        }

        public bool IsText { get; }

        public IReadOnlyList<byte[]> Parts { get; }

        public long Length { get; }
    }
}
