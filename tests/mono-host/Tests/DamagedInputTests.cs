using System;
using System.IO;
using System.Linq;
using System.Text;
using Newtonsoft.Json;
using NUnit.Framework;
using UiHub.Ui;

namespace UiHub.Tests
{
    /// <summary>Gives each reader a good text with seeded damage. Set UIHUB_FUZZ_ROUNDS for a longer run.</summary>
    static class DamagedInputTests
    {
        const string Awkward = "\0\n\r \"'\\/.,:;%#?&<>()[]{}-+09eéÿ\u0080";

        static string Damage(string text, Random random)
        {
            for (var edits = random.Next(1, 4); edits > 0; edits--)
            {
                var at = random.Next(text.Length + 1);
                var length = Math.Min(random.Next(4), text.Length - at);
                text = random.Next(4) switch
                {
                    0 => text.Remove(at, length),
                    1 => text.Insert(at, string.Concat(Enumerable.Repeat(text.Substring(at, length), random.Next(50)))),
                    _ => text.Remove(at, length / 2).Insert(at, Awkward[random.Next(Awkward.Length)].ToString()),
                };
            }
            return text;
        }

        /// <summary><paramref name="isRead"/> must say yes for some and no for others, and throw for none.</summary>
        static void Survives(Func<string, bool> isRead, params string[] texts)
        {
            var rounds = int.TryParse(Environment.GetEnvironmentVariable("UIHUB_FUZZ_ROUNDS"), out var asked) ? asked : 1000;
            var (random, read) = (new Random(1), 0);
            for (var round = 0; round < rounds; round++)
            {
                var text = Damage(texts[round % texts.Length], random);
                try
                {
                    read += isRead(text) ? 1 : 0;
                }
                catch (Exception error)
                {
                    throw new AssertionException($"{Json.Write(text)} gives {error}");
                }
            }
            Check.True(read > 0 && read < rounds, $"{read} of {rounds} are read, so the damage misses one outcome");
        }

        static bool Passes<TRefusal>(Action read) where TRefusal : Exception
        {
            try
            {
                read();
                return true;
            }
            catch (TRefusal)
            {
                return false;
            }
        }

        [Test]
        public static void AMessageIsReadOrIsNoJson() => Survives(
            text => Passes<JsonException>(() => FromHub.Decode(text)),
            Fixtures.Read("messages.json")["toEngine"].Select(Json.Write).ToArray());

        [Test]
        public static void AnInviteIsReadOrRefusedWithALineToShow()
        {
            static bool IsRead(string text) => Passes<FormatException>(() => _ = Invite.Parse(text).Addresses()[0].HasMemberToken);

            var fixture = Fixtures.Read("invite.json");
            Survives(IsRead, (string)fixture["text"]);
            Survives(json => IsRead("uihub1." + Convert.ToBase64String(Encoding.UTF8.GetBytes(json))), Json.Write(fixture["invite"]));
        }

        [Test]
        public static void ACertificateHasAPinOrNone() => Survives(
            text => KeyPin.Of(text.Select(c => (byte)c).ToArray()) != null,
            // The outline of RFC 5280, section 4.1: a version, five fields and the key.
            "0\u0081\u00140\u0012\u00A0\u0001v\u0002\00\00\00\00\00\u0003key");

        [Test]
        public static void AnUpgradeIsAcceptedOrIsAnIOError() => Survives(
            head => Passes<IOException>(() => Upgrade.CheckReply(head, "dGhlIHNhbXBsZSBub25jZQ==")),
            "HTTP/1.1 101 Switching Protocols\r\nSec-WebSocket-Accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo=\r\n\r\n");

        [Test]
        public static void AColourHasFourFiniteChannelsOrIsNone() => Survives(
            text => ValueConversion.TryColor(text) is float[] color && (color.Count(float.IsFinite) == 4 ? true : throw new ArithmeticException()),
            "#123", "#112233", "rgba(1, 2.5, 30, .5)");

        [Test]
        public static void ALineBreakOrANumberTooLargeForAFloatMakesNoColour()
        {
            var huge = new string('9', 1000);
            foreach (var text in new[] { "#112233\n", "#123\n", $"rgb({huge}, 0, 0)", $"rgba({huge},{huge},{huge},{huge}" })
                Check.True(ValueConversion.TryColor(text) == null, text);
        }

        [Test]
        public static void ADocumentNamesOnlyFilesInsideTheProject() => Survives(
            text =>
            {
                var file = new UxmlFile("Assets/A.uxml", text);
                var paths = file.Facts(_ => null).Stylesheets;
                Check.True(paths.All(path => !path.StartsWith('/') && !path.Split('/', '\\').Contains("..")));
                return paths.Count == 2;
            },
            "<UXML><Style src='project://database/Assets/a%20b.uss?guid=1'/><Style src='../UI/./A.uss'/></UXML>");

        [Test]
        public static void AnImportMessageHasALineOrNone() => Survives(
            text => ImportMessages.Read(Severity.Error, text, "A.uss").Line > 0,
            "Assets/A.uss (line 3): warning: Unknown property", "Assets/A.uxml (3,5): Semantic - Unknown type");

        [Test]
        public static void ASecretIsRedactedWhateverStandsAroundIt()
        {
            var redaction = new Redaction(new[] { "öpen/sesame" });
            Survives(
                text =>
                {
                    Check.True(!redaction.Apply($"{text} %C3%B6pen%2Fsesame{text}").Contains("%C3%B6pen%2Fsesame", StringComparison.Ordinal));
                    return redaction.Apply(text) == text;
                },
                @"a=%25C3%25B6pen\\/sesame \u00f6");
        }
    }
}
