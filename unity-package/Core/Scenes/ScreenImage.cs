using System;

namespace UiHub.Scenes
{
    /// <summary>Pixels as a display shows them: four bytes each, red first, the bottom row first as Unity keeps them.</summary>
    internal sealed class ScreenImage
    {
        public ScreenImage(int width, int height, byte[] pixels)
        {
            Width = width;
            Height = height;
            Pixels = pixels;
        }

        public int Width { get; }

        public int Height { get; }

        public byte[] Pixels { get; }

        public ScreenImage Flipped()
        {
            var flipped = new byte[Pixels.Length];
            var row = Width * 4;
            for (var y = 0; y < Height; y++) Buffer.BlockCopy(Pixels, y * row, flipped, (Height - 1 - y) * row, row);
            return new ScreenImage(Width, Height, flipped);
        }

        /// <summary>
        /// Shrinks it to fit a square and makes it opaque, as a display ignores alpha. Averaging the stored bytes keeps a
        /// flat colour exact in both colour spaces, which a blit on the GPU does not.
        /// </summary>
        public ScreenImage Fitted(int maxSide)
        {
            var scale = Math.Min(1, (double)maxSide / Math.Max(Width, Height));
            var width = Math.Max(1, (int)Math.Round(Width * scale));
            var height = Math.Max(1, (int)Math.Round(Height * scale));
            var fitted = new byte[width * height * 4];
            for (int y = 0, to = 0; y < height; y++)
            {
                int top = y * Height / height, bottom = (y + 1) * Height / height;
                for (var x = 0; x < width; x++, to += 4)
                {
                    int left = x * Width / width, right = (x + 1) * Width / width;
                    int red = 0, green = 0, blue = 0, count = (bottom - top) * (right - left);
                    for (var row = top; row < bottom; row++)
                    {
                        for (var from = (row * Width + left) * 4; from < (row * Width + right) * 4; from += 4)
                        {
                            red += Pixels[from];
                            green += Pixels[from + 1];
                            blue += Pixels[from + 2];
                        }
                    }
                    fitted[to] = (byte)((red + count / 2) / count);
                    fitted[to + 1] = (byte)((green + count / 2) / count);
                    fitted[to + 2] = (byte)((blue + count / 2) / count);
                    fitted[to + 3] = 255;
                }
            }
            return new ScreenImage(width, height, fitted);
        }
    }
}
