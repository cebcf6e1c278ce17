using System.Text;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace UiHub
{
    /// <summary>The room that is left in one reply.</summary>
    internal sealed class ReplyBudget
    {
        /// <summary>With its envelope a reply stays under 24 KB, which is about 8,000 tokens.</summary>
        public const int DefaultBytes = 21_000;

        /// <summary>For callers that ask for a number of items, whatever their size.</summary>
        public const int LiftedBytes = 4 << 20;

        int bytes;
        int items;

        public ReplyBudget(int bytes = DefaultBytes, int items = int.MaxValue)
        {
            this.bytes = bytes;
            this.items = items;
        }

        public int Taken { get; private set; }

        /// <summary>The first item always fits, so that paging makes progress. Once one is refused, all are.</summary>
        public bool TryTake(JToken item)
        {
            if (items-- <= 0 || bytes < 0) return false;
            bytes -= Encoding.UTF8.GetByteCount(item.ToString(Formatting.None)) + 1;
            if (bytes < 0 && Taken > 0) return false;
            Taken++;
            return true;
        }
    }
}
