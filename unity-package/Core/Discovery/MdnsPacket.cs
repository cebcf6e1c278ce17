using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Net;
using System.Text;

namespace UiHub
{
    /// <summary>What a hub says about itself on the network. None of it is proof of who it is.</summary>
    internal sealed class FoundHub
    {
        public string Id;
        public string Name;
        public string Version;
        public int Port;
        public IReadOnlyList<IPAddress> Addresses;

        public IEnumerable<string> Urls() => Addresses.Select(address => $"https://{new IPEndPoint(address, Port)}");
    }

    /// <summary>The one question that finds hubs, and its answers (RFC 1035 section 4, RFC 6763).</summary>
    internal sealed class MdnsPacket
    {
        public const int MaxAddresses = 4;
        const string Service = "_uihub._tcp.local";
        const int MaxNameBytes = 255;
        const int MaxPointers = 32;
        const int TypeA = 1;
        const int TypePtr = 12;
        const int TypeTxt = 16;
        const int TypeSrv = 33;

        readonly byte[] data;
        readonly Dictionary<string, (int Port, string Host)> services = new Dictionary<string, (int, string)>(StringComparer.OrdinalIgnoreCase);
        readonly Dictionary<string, List<string>> texts = new Dictionary<string, List<string>>(StringComparer.OrdinalIgnoreCase);
        readonly List<(string Host, IPAddress Address)> addresses = new List<(string, IPAddress)>();
        int position;

        MdnsPacket(byte[] data) => this.data = data;

        public static byte[] Question()
        {
            var header = new byte[] { 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0 };
            var name = Service.Split('.').SelectMany(label => Encoding.ASCII.GetBytes(label).Prepend((byte)label.Length));
            return header.Concat(name).Concat(new byte[] { 0, 0, TypePtr, 0, 1 }).ToArray();
        }

        /// <summary>The hubs in an answer. Anyone can send one, so a damaged packet simply holds none.</summary>
        public static IReadOnlyList<FoundHub> ReadHubs(byte[] packet)
        {
            try
            {
                var reader = new MdnsPacket(packet);
                reader.ReadRecords();
                return reader.Hubs().ToArray();
            }
            catch (InvalidDataException)
            {
                return Array.Empty<FoundHub>();
            }
        }

        void ReadRecords()
        {
            const int IsResponse = 0x8000;
            Take(2);
            if ((ReadNumber() & IsResponse) == 0)
            {
                return;
            }
            var questions = ReadNumber();
            var records = ReadNumber() + ReadNumber() + ReadNumber();
            for (; questions > 0; questions--)
            {
                ReadName();
                Take(4);
            }
            for (; records > 0; records--)
            {
                ReadRecord();
            }
        }

        void ReadRecord()
        {
            var name = ReadName();
            var type = ReadNumber();
            Take(2);
            var withdrawn = ReadNumber() + ReadNumber() == 0;
            var length = ReadNumber();
            var start = Take(length);
            var end = position;
            position = start;
            switch (withdrawn ? 0 : type)
            {
                case TypeA when length == 4:
                    addresses.Add((name, new IPAddress(new[] { data[start], data[start + 1], data[start + 2], data[start + 3] })));
                    break;
                case TypeSrv:
                    // Priority and weight come first.
                    Take(4);
                    services[name] = (ReadNumber(), ReadName());
                    break;
                case TypeTxt:
                    texts[name] = new List<string>();
                    while (position < end)
                    {
                        texts[name].Add(ReadText(data[Take(1)]));
                    }
                    break;
            }
            position = position <= end ? end : throw new InvalidDataException();
        }

        IEnumerable<FoundHub> Hubs() =>
            from service in services
            where service.Key.EndsWith("." + Service, StringComparison.OrdinalIgnoreCase) && service.Value.Port > 0
            let id = TextValue(service.Key, "id")
            where id != null
            select new FoundHub
            {
                Id = id,
                Name = TextValue(service.Key, "name") ?? id,
                Version = TextValue(service.Key, "version"),
                Port = service.Value.Port,
                Addresses = addresses.Where(record => record.Host.Equals(service.Value.Host, StringComparison.OrdinalIgnoreCase))
                    .Select(record => record.Address).Distinct().Take(MaxAddresses).ToArray(),
            };

        string TextValue(string instance, string key) => texts.TryGetValue(instance, out var pairs)
            ? pairs.Find(pair => pair.StartsWith(key + "=", StringComparison.OrdinalIgnoreCase))?.Substring(key.Length + 1)
            : null;

        string ReadName()
        {
            const int Pointer = 0xC0;
            var labels = new List<string>();
            int? resumeAt = null;
            int bytes = 0, pointers = 0;
            for (int length; (length = data[Take(1)]) != 0;)
            {
                if (length >= Pointer && ++pointers <= MaxPointers)
                {
                    var target = ((length - Pointer) << 8) | data[Take(1)];
                    resumeAt ??= position;
                    position = target;
                }
                else if (length < 64 && (bytes += length + 1) <= MaxNameBytes)
                {
                    labels.Add(ReadText(length));
                }
                else
                {
                    throw new InvalidDataException();
                }
            }
            position = resumeAt ?? position;
            return string.Join(".", labels);
        }

        string ReadText(int length) => Encoding.UTF8.GetString(data, Take(length), length);

        int ReadNumber() => (data[Take(1)] << 8) | data[Take(1)];

        /// <summary>Steps over some bytes, and returns where they start.</summary>
        int Take(int count)
        {
            position += count;
            return position <= data.Length ? position - count : throw new InvalidDataException();
        }
    }
}
