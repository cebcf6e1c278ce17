// The one MCP client that every server is measured with: a session, or none, on one kept-alive socket.
import { Agent, request } from "node:http";

const clientInfo = { name: "bench", version: "1" };
const STATELESS = "2026-07-28";
const statelessMeta = {
  "io.modelcontextprotocol/protocolVersion": STATELESS,
  "io.modelcontextprotocol/clientCapabilities": {},
  "io.modelcontextprotocol/clientInfo": clientInfo,
};

export async function connect({ url, headers: extra }, { sessions = true } = {}) {
  const agent = new Agent({ keepAlive: true, noDelay: true });
  const headers = { "content-type": "application/json", accept: "application/json, text/event-stream", ...extra };
  let ids = 0;

  const post = (message, more) =>
    new Promise((resolve, reject) => {
      const started = performance.now();
      const sent = request(url, { method: "POST", agent, headers: { ...headers, ...more } }, (response) => {
        const chunks = [];
        response.on("data", (chunk) => chunks.push(chunk)).on("error", reject);
        response.on("end", () => resolve({ ms: performance.now() - started, response, body: Buffer.concat(chunks) }));
      });
      sent.on("error", reject).end(JSON.stringify({ jsonrpc: "2.0", ...message }));
    });

  /** Throws unless the call succeeded. `ms` runs to the last byte, and leaves out parsing. */
  async function rpc(method, params = {}) {
    const stateless = {
      "mcp-protocol-version": STATELESS,
      "mcp-method": method,
      ...(params.name && { "mcp-name": params.name }),
    };
    const reply = sessions
      ? await post({ id: ++ids, method, params })
      : await post({ id: ++ids, method, params: { ...params, _meta: statelessMeta } }, stateless);
    const text = reply.body.toString();
    const messages = text.startsWith("{") ? [text] : [...text.matchAll(/^data: ?(\{.*)$/gm)].map(([, data]) => data);
    const result = messages.map((message) => JSON.parse(message)).find(({ id }) => id === ids)?.result;
    // The peer reports failures inside a successful result.
    const failed = !result || result.isError || /"success":\s*false/.test(result.content?.[0]?.text?.slice(0, 200));
    if (failed) throw new Error(`${method} failed: ${text.slice(0, 400)}`);
    return { ...reply, result };
  }

  if (sessions) {
    const { response, result } = await rpc("initialize", {
      protocolVersion: "2025-06-18",
      capabilities: {},
      clientInfo,
    });
    headers["mcp-session-id"] = response.headers["mcp-session-id"];
    headers["mcp-protocol-version"] = result.protocolVersion;
    await post({ method: "notifications/initialized" });
  }
  return { rpc, call: ([name, args]) => rpc("tools/call", { name, arguments: args }), close: () => agent.destroy() };
}
