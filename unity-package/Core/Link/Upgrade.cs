using System;
using System.IO;
using System.Linq;
using System.Security.Cryptography;
using System.Text;
using System.Threading.Tasks;

namespace UiHub
{
    /// <summary>The HTTP exchange that opens a WebSocket (RFC 6455, section 4).</summary>
    internal static class Upgrade
    {
        public const int MaxReplyBytes = 16 << 10;
        const string AcceptHeader = "Sec-WebSocket-Accept:";

        public static async Task RequestAsync(Stream stream, HubAddress address)
        {
            var key = Convert.ToBase64String(Guid.NewGuid().ToByteArray());
            var request = Encoding.ASCII.GetBytes(
                $"GET {address.Url.AbsolutePath.TrimEnd('/')}/link HTTP/1.1\r\n" +
                $"Host: {address.Url.Authority}\r\n" +
                $"Authorization: Bearer {address.Token}\r\n" +
                "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n" +
                $"Sec-WebSocket-Key: {key}\r\n\r\n");
            await stream.WriteAsync(request, 0, request.Length);
            await stream.FlushAsync();
            CheckReply(await ReadHeadAsync(stream), key);
        }

        public static void CheckReply(string head, string key)
        {
            var lines = head.Split('\n');
            var status = lines[0].StartsWith("HTTP/", StringComparison.Ordinal) ? lines[0].Split(' ').ElementAtOrDefault(1)?.Trim() : null;
            switch (status)
            {
                case "101" when lines.Any(line => line.StartsWith(AcceptHeader, StringComparison.OrdinalIgnoreCase) && line.Substring(AcceptHeader.Length).Trim() == Accept(key)):
                    return;
                case "401":
                    throw new LinkException(LinkState.Refused, "the token is expired, revoked or from another hub; ask for a new invite", isFinal: true);
                case "403":
                    throw new LinkException(LinkState.Refused, "the token may not join a project here; ask for an invite with the editor role", isFinal: true);
                case "429":
                    throw new LinkException(LinkState.Refused, "too many attempts have failed; the next is in a moment", isFinal: true);
                case null:
                case "101":
                    throw new IOException("what answers there is not a hub");
                default:
                    throw new IOException($"it answered with HTTP status {Excerpt.Of(status, 10)}");
            }
        }

        /// <summary>Reads byte by byte, since what follows the blank line belongs to the WebSocket.</summary>
        static async Task<string> ReadHeadAsync(Stream stream)
        {
            var head = new byte[MaxReplyBytes];
            for (var length = 0; length < head.Length;)
            {
                if (await stream.ReadAsync(head, length++, 1) == 0)
                {
                    throw new IOException("it closed the connection without an answer");
                }
                if (length >= 3 && head[length - 1] == '\n' && head[length - 3] == '\n')
                {
                    return Encoding.ASCII.GetString(head, 0, length);
                }
            }
            throw new IOException("what answers there is not a hub");
        }

        static string Accept(string key)
        {
#pragma warning disable CA5350 // The RFC prescribes SHA-1, and it guards no secret.
            using var sha = SHA1.Create();
#pragma warning restore CA5350
            return Convert.ToBase64String(sha.ComputeHash(Encoding.ASCII.GetBytes(key + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11")));
        }
    }
}
