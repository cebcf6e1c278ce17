using System;

namespace UiHub
{
    internal static class Arguments
    {
        public static int InRange(string name, int value, int min, int max) => value >= min && value <= max
            ? value
            : throw new CallException(ErrorCode.InvalidArgument, $"`{name}` must be from {min} to {max}, not {value}.");

        public static TimeSpan Milliseconds(string name, int value, int max) => TimeSpan.FromMilliseconds(InRange(name, value, 0, max));
    }
}
