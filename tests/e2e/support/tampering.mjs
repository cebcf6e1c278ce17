// Stands between a real engine and the hub, and gives that engine a fault.
import { once } from "node:events";
import { createServer, request } from "node:http";
import WebSocket, { WebSocketServer } from "ws";

/**
 * `toEngine` and `toHub` rewrite the text of each message, and `toEngine` may give a list of them. Resolves to the `url`
 * that the engine dials, and its `token`.
 */
export async function startTampering({ t, hub, toEngine = (text) => text, toHub = (text) => text }) {
  // Some engines ask for the hub's proof first, and C# then upgrades that same connection.
  const server = createServer(({ url, method, headers }, response) => {
    const pass = (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, { ...answer.headers, connection: "keep-alive" }));
    request(hub.url + url, { method, headers, agent: false }, pass)
      .on("error", () => response.destroy())
      .end();
  });
  new WebSocketServer({ server }).on("connection", (engine, { url, headers: { authorization, origin } }) => {
    const headers = authorization && { authorization };
    const link = new WebSocket(hub.url.replace("http", "ws") + url, { headers, origin });
    engine.pause();
    link.on("open", () => engine.resume());
    engine.on("message", (data, isBinary) => link.send(isBinary ? data : toHub(String(data))));
    link.on("message", (data) => [toEngine(String(data))].flat().forEach((text) => engine.send(text)));
    engine.on("close", () => link.terminate()).on("error", () => {});
    link.on("close", () => engine.terminate()).on("error", () => {});
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  return { url: `http://127.0.0.1:${server.address().port}`, token: hub.tokens.editor };
}
