namespace UiHub
{
    internal static class Excerpt
    {
        /// <summary>The start of a text, marked where it was cut, and never half a surrogate pair.</summary>
        public static string Of(string text, int maxLength)
        {
            if (text == null || text.Length <= maxLength)
            {
                return text;
            }
            var kept = maxLength > 0 && char.IsHighSurrogate(text[maxLength - 1]) ? maxLength - 1 : maxLength;
            return $"{text.Substring(0, kept)}[truncated: {text.Length - kept} more characters]";
        }
    }
}
