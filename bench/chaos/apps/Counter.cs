// The chaos run's app for the Mono host. ../ledger.mjs says what each app does.
using System;
using System.IO;
using System.Threading.Tasks;
using UiHub;
using UiHub.MonoHost;
using UiHub.Scenes;
using UiHub.Tools;

sealed class Counter : IHostExtension
{
    [McpTool("bump")]
    public static async Task<object> Bump(Order order)
    {
        var counter = Note(order.Tag);
        if (order.Ms > 0)
        {
            await Task.Delay(order.Ms);
        }
        return order.Fails ? throw new InvalidOperationException($"{order.Tag} failed as asked") : new { tag = order.Tag, counter };
    }

    public void Install(Engine engine, Host host)
    {
        var field = new SimulatedField();
        field.OnChange = text =>
        {
            if (text.EndsWith(";")) field.RawText = $"noted {Note(text.TrimEnd(';'))}";
        };
        SceneExtension.Game.Objects.Clear();
        SceneExtension.Game.Objects.Add(new SimulatedObject("Canvas", "Canvas").With(new SimulatedObject("note") { Box = (20, 20, 200, 48), Field = field }));
    }

    static long Note(string tag)
    {
        var ledger = Environment.GetEnvironmentVariable("CHAOS_LEDGER");
        var counter = new FileInfo(ledger).Length;
        File.AppendAllText(ledger, $"{tag} {counter} {DateTimeOffset.UtcNow.ToUnixTimeMilliseconds()}\n");
        return counter;
    }

    public sealed class Order
    {
        public string Tag;
        public int Ms;
        public bool Fails;
        public string Padding;
    }
}
