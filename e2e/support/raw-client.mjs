// A light MCP client, in either generation of the protocol. The official one costs more CPU than the hub does.
import { Agent, request } from "node:http";

const LEGACY = "2025-11-25";
const MODERN = "2026-07-28";
const clientInfo = { name: "uihub-bench", version: "1" };
const modernMeta = {
  "io.modelcontextprotocol/protocolVersion": MODERN,
  "io.modelcontextprotocol/clientCapabilities": {},
  "io.modelcontextprotocol/clientInfo": clientInfo,
};

/** The hub answered, but not with a tool's result. Any other is the transport's, and says when it was `dialled`. */
export class BadReply extends Error {}

export class RawClient {
  #agent = new Agent({ keepAlive: true });
  #requests = 0;

  /** `era` is `legacy` or `modern`. `name` keeps a modern client's selection apart from those of others. */
  constructor({ url, token, era, name, project }) {
    this.era = era;
    this.url = new URL(project ? `/mcp?project=${project}` : "/mcp", url);
    this.headers = {
      authorization: `Bearer ${token}`,
      accept: "application/json, text/event-stream",
      "content-type": "application/json",
      "mcp-protocol-version": era === "legacy" ? LEGACY : MODERN,
      ...(era === "modern" && name && { "x-uihub-agent": name }),
    };
  }

  async connect() {
    if (this.era === "legacy") {
      const params = { protocolVersion: LEGACY, capabilities: {}, clientInfo };
      const { headers } = await this.#post({ id: 0, method: "initialize", params }).reply;
      this.headers["mcp-session-id"] = headers["mcp-session-id"];
      await this.#post({ method: "notifications/initialized" }).reply;
    }
    return this;
  }

  /** Gives `result` (a promise of `{ isError, text, images }`), `hangUp()` and `cancel()`. */
  start(name, args) {
    const id = ++this.#requests;
    const modern = this.era === "modern";
    const params = { name, arguments: args, ...(modern && { _meta: modernMeta }) };
    const headers = modern && { "mcp-method": "tools/call", "mcp-name": name };
    const { reply, hangUp } = this.#post({ id, method: "tools/call", params }, headers);
    const notify = () => this.#post({ method: "notifications/cancelled", params: { requestId: id } }).reply;
    // A cancellation may well find the hub gone, which the call itself then reports.
    return {
      result: reply.then((reply) => toolResult(id, reply)),
      hangUp,
      cancel: modern ? hangUp : () => notify().catch(() => {}),
    };
  }

  call(name, args) {
    return this.start(name, args).result;
  }

  close() {
    this.#agent.destroy();
  }

  #post(message, headers) {
    const sent = request(this.url, { method: "POST", agent: this.#agent, headers: { ...this.headers, ...headers } });
    sent.on("socket", (socket) => (socket.dialled ??= Date.now()));
    const reply = new Promise((resolve, reject) => {
      const fail = (error) => reject(Object.assign(error, { dialled: sent.socket?.dialled }));
      sent.on("error", fail).on("response", (response) => {
        const chunks = [];
        const { statusCode, headers } = response;
        response.on("error", fail).on("data", (chunk) => chunks.push(chunk));
        response.on("end", () => resolve({ statusCode, headers, body: Buffer.concat(chunks).toString() }));
      });
    });
    sent.end(JSON.stringify({ jsonrpc: "2.0", ...message }));
    return { reply, hangUp: () => sent.destroy(new Error("hung up")) };
  }
}

function toolResult(id, { statusCode, body }) {
  const message = body.startsWith("{") ? JSON.parse(body) : {};
  if (message.id !== id || !message.result) throw new BadReply(`HTTP ${statusCode}: ${body.slice(0, 300)}`);
  const [{ text }, ...images] = message.result.content;
  return { isError: Boolean(message.result.isError), text, images: images.map(({ data }) => data) };
}
