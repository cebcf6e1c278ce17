// The chaos run's counter. Its ledger is a file, so that it outlasts a killed host.
using System;
using System.IO;
using System.Threading.Tasks;
using UiHub.Tools;

static class Counter
{
    [McpTool("bump")]
    public static async Task<object> Bump(Order order)
    {
        var ledger = Environment.GetEnvironmentVariable("CHAOS_LEDGER");
        var counter = new FileInfo(ledger).Length;
        File.AppendAllText(ledger, $"{order.Tag} {counter} {DateTimeOffset.UtcNow.ToUnixTimeMilliseconds()}\n");
        if (order.Ms > 0)
        {
            await Task.Delay(order.Ms);
        }
        return order.Fails ? throw new InvalidOperationException($"{order.Tag} failed as asked") : new { tag = order.Tag, counter };
    }

    public sealed class Order
    {
        public string Tag;
        public int Ms;
        public bool Fails;
        public string Padding;
    }
}
