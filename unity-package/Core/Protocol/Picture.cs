using System.Linq;

namespace UiHub
{
    /// <summary>An image file that travels beside a result.</summary>
    internal sealed class Picture
    {
        static readonly byte[] PngStart = { 0x89, 0x50, 0x4E, 0x47, 0x0D, 0x0A, 0x1A, 0x0A };
        static readonly byte[] JpegStart = { 0xFF, 0xD8, 0xFF };

        public string MediaType;
        public byte[] Data;

        /// <summary>Null for anything but a PNG or JPEG file.</summary>
        public static string MediaTypeOf(byte[] data) =>
            StartsWith(data, PngStart) ? "image/png" : StartsWith(data, JpegStart) ? "image/jpeg" : null;

        static bool StartsWith(byte[] data, byte[] start) => data != null && data.Take(start.Length).SequenceEqual(start);
    }
}
