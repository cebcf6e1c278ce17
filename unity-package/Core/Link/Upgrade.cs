using System;
using System.IO;
using System.Linq;
using System.Security.Cryptography;
using System.Text;
using System.Threading.Tasks;

namespace UiHub
{
    /// <summary>The HTTP exchanges that open a WebSocket (RFC 6455, section 4).</summary>
    internal static class Upgrade
    {
        public const int MaxReplyBytes = 16 << 10;

        /// <summary>While a hub is stopped, any user of its machine can listen on its port.</summary>
        public static async Task DemandProofAsync(Stream stream, HubAddress address)
        {
            var challenge = Nonce();
            var unsigned = address.UnsignedToken == null ? "" : $"\r\nX-Uihub-Unsigned: {address.UnsignedToken}";
            var head = await ExchangeAsync(stream, address, "HEAD", "/link/proof", $"X-Uihub-Challenge: {challenge}{unsigned}");
            using var hmac = new HMACSHA256(Encoding.UTF8.GetBytes(address.ProofKey));
            if (!HasHeader(head, "X-Uihub-Proof:", Convert.ToBase64String(hmac.ComputeHash(Encoding.ASCII.GetBytes(challenge)))))
            {
                throw new IOException(address.UnsignedToken == null
                    ? "what listens there could not prove that it is your hub"
                    : "what listens there could not prove that it issued the token, which may be from another hub");
            }
        }

        public static async Task RequestAsync(Stream stream, HubAddress address)
        {
            var key = Nonce();
            var headers = $"Authorization: Bearer {address.Token}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {key}";
            CheckReply(await ExchangeAsync(stream, address, "GET", "/link", headers), key);
        }

        public static void CheckReply(string head, string key)
        {
            var status = head.StartsWith("HTTP/", StringComparison.Ordinal) ? head.Split('\n')[0].Split(' ').ElementAtOrDefault(1)?.Trim() : null;
            switch (status)
            {
                case "101" when HasHeader(head, "Sec-WebSocket-Accept:", Accept(key)):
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

        static async Task<string> ExchangeAsync(Stream stream, HubAddress address, string method, string path, string headers)
        {
            var request = Encoding.ASCII.GetBytes($"{method} {address.Url.AbsolutePath.TrimEnd('/')}{path} HTTP/1.1\r\nHost: {address.Url.Authority}\r\n{headers}\r\n\r\n");
            await stream.WriteAsync(request, 0, request.Length);
            await stream.FlushAsync();
            return await ReadHeadAsync(stream);
        }

        static bool HasHeader(string head, string name, string value) =>
            head.Split('\n').Any(line => line.StartsWith(name, StringComparison.OrdinalIgnoreCase) && line.Substring(name.Length).Trim() == value);

        static string Nonce()
        {
            var bytes = new byte[16];
            using var random = RandomNumberGenerator.Create();
            random.GetBytes(bytes);
            return Convert.ToBase64String(bytes);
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
