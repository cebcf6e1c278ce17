using System;
using System.Collections.Generic;

namespace UiHub
{
    /// <summary>Whole pixels, from the top left.</summary>
    internal readonly struct PixelRect
    {
        public PixelRect(int x, int y, int width, int height)
        {
            X = x;
            Y = y;
            Width = Math.Max(0, width);
            Height = Math.Max(0, height);
        }

        public int X { get; }

        public int Y { get; }

        public int Width { get; }

        public int Height { get; }

        public bool IsEmpty => Width == 0 || Height == 0;

        public PixelRect Intersect(PixelRect other)
        {
            int left = Math.Max(X, other.X), top = Math.Max(Y, other.Y);
            return new PixelRect(left, top, Math.Min(X + Width, other.X + other.Width) - left, Math.Min(Y + Height, other.Y + other.Height) - top);
        }

        public PixelRect Moved(int dx, int dy) => new PixelRect(X + dx, Y + dy, Width, Height);

        /// <summary>Covers it exactly once, row by row, with tiles no longer than that on either side.</summary>
        public IEnumerable<PixelRect> Tiles(int maxSide)
        {
            for (var y = 0; y < Height; y += maxSide)
            {
                for (var x = 0; x < Width; x += maxSide)
                    yield return new PixelRect(X + x, Y + y, Math.Min(maxSide, Width - x), Math.Min(maxSide, Height - y));
            }
        }

        public override string ToString() => $"{Width}x{Height} at {X},{Y}";
    }
}
