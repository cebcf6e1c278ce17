// What /mcp makes of single HTTP requests. Codes and statuses are those of JSON-RPC 2.0 and MCP's HTTP transport.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { bearer, LIST_TOOLS, request } from "./support/http.mjs";
import { startHub, until } from "./support/hub.mjs";
import { noisePng } from "./support/pictures.mjs";
import { RawClient } from "./support/raw-client.mjs";

const hub = await startHub();
after(() => hub.stop());

const MODERN = "2026-07-28";
const meta = (version = MODERN) => ({
  "io.modelcontextprotocol/protocolVersion": version,
  "io.modelcontextprotocol/clientCapabilities": {},
});
const rpc = (method, params) => ({ jsonrpc: "2.0", id: 1, method, params });
const post = (body, headers) =>
  request(`${hub.url}/mcp`, {
    ...LIST_TOOLS,
    body,
    token: hub.tokens.act,
    headers: { ...LIST_TOOLS.headers, ...headers },
  });
const modern = (method, more) => ({ "mcp-protocol-version": MODERN, "mcp-method": method, ...more });

test("a faulty message gets its code and status, and its id where that can be read", async () => {
  const call = rpc("tools/call", { name: "ui_list_projects", _meta: meta() });
  for (const [body, headers, status, code, id] of [
    [undefined, {}, 400, -32700],
    [[rpc("ping")], {}, 400, -32600],
    [{ ...rpc("ping"), id: 1.5 }, {}, 400, -32600],
    [{ ...rpc("ping"), id: null }, {}, 400, -32600],
    [{ ...rpc("ping"), jsonrpc: "1.0" }, {}, 400, -32600, 1],
    [{ jsonrpc: "2.0", id: "a", result: {} }, {}, 400, -32600, "a"],
    [rpc("ping", [1]), {}, 400, -32600, 1],
    [rpc("ping"), { "content-type": "text/plain" }, 415, -32600],
    [rpc("nothing"), {}, 200, -32601, 1],
    [rpc("initialize", {}), {}, 200, -32602, 1],
    [rpc("tools/call", {}), {}, 200, -32602, 1],
    [rpc("tools/call", { name: "ui_status", arguments: "{}" }), {}, 200, -32602, 1],
    [rpc("ping"), { "mcp-protocol-version": "2020-01-01" }, 400, -32022, 1],
    [rpc("ping"), { "mcp-protocol-version": ["2025-11-25", "2025-06-18"] }, 400, -32020, 1],
    [rpc("ping", { _meta: meta() }), modern("ping"), 404, -32601, 1],
    [rpc("tools/list"), modern("tools/list"), 400, -32602, 1],
    [rpc("tools/list", { _meta: meta() }), {}, 400, -32020, 1],
    [rpc("tools/list", { _meta: meta("2025-11-25") }), modern("tools/list"), 400, -32020, 1],
    [call, modern("tools/list", { "mcp-name": "ui_list_projects" }), 400, -32020, 1],
    [call, modern("tools/call"), 400, -32020, 1],
    [call, modern("tools/call", { "mcp-name": "ui_status" }), 400, -32020, 1],
    [call, modern("tools/call", { "mcp-name": ["ui_list_projects", "ui_status"] }), 400, -32020, 1],
  ]) {
    const { status: got, json } = await post(body, headers);
    assert.deepEqual([got, json.error?.code, json.id], [status, code, id], JSON.stringify([body, headers]));
  }
  const wrapped = `=?base64?${btoa("ui_list_projects")}?=`;
  assert.equal((await post(call, modern("tools/call", { "mcp-name": wrapped }))).json.result.isError, false);
});

test("initialize agrees on the client's version, or else on the newest that has sessions", async () => {
  for (const [protocolVersion, agreed] of [
    ["2024-11-05", "2024-11-05"],
    ["2025-06-18", "2025-06-18"],
    [MODERN, "2025-11-25"],
    ["1999-01-01", "2025-11-25"],
  ]) {
    const clientInfo = { name: "bare", version: "1" };
    const { json } = await post(rpc("initialize", { protocolVersion, capabilities: {}, clientInfo }));
    assert.equal(json.result.protocolVersion, agreed);
  }
});

test("a notification is accepted with no body, and an id comes back as it was sent", async () => {
  assert.partialDeepStrictEqual(await post({ jsonrpc: "2.0", method: "notifications/new" }), { status: 202, text: "" });
  for (const id of [0, -7, '"},\n設定'])
    assert.equal((await post({ ...rpc("tools/call", { name: "ui_list_projects" }), id })).json.id, id);
});

test("pictures of every length arrive whole, in JSON and after progress", async () => {
  // Base64 pads by the length's remainder of 3, and the hub encodes 98,304 bytes at a time.
  const pictures = [1, 2, 98_304, 98_305, 200_000].map((bytes) => noisePng(300, 300).subarray(0, bytes));
  const run = (_, call) => (call.progress(1, 2), call.pictures.push(...pictures));
  const { id: project } = await hub.engine({ tasks: { paint: { run } } });
  const client = await hub.client();
  for (const options of [{}, { onprogress() {} }]) {
    const { images } = await client.call("run_task", { project, task: "paint", maxBytes: 1e6 }, options);
    assert.deepEqual(images, pictures);
  }
});

for (const progressToken of [undefined, 1]) {
  test(`hanging up ${progressToken ? "on a stream " : ""}cancels a call only where there is no session`, async () => {
    const signals = {};
    const run = ({ era }, call) => (call.progress(1, 2), new Promise(() => (signals[era] = call.signal)));
    const { id: project } = await hub.engine({ tasks: { hang: { run } } });
    const legacy = await new RawClient({ url: hub.url, token: hub.tokens.act, era: "legacy" }).connect();
    const stateless = {
      ...LIST_TOOLS.headers,
      ...bearer(hub.tokens.act),
      ...modern("tools/call", { "mcp-name": "run_task" }),
    };
    for (const [era, headers, _meta] of [
      ["legacy", legacy.headers, { progressToken }],
      ["modern", stateless, { progressToken, ...meta() }],
    ]) {
      const hangUp = new AbortController();
      const call = rpc("tools/call", { name: "run_task", arguments: { project, task: "hang", args: { era } }, _meta });
      const sent = fetch(`${hub.url}/mcp`, {
        method: "POST",
        headers,
        body: JSON.stringify(call),
        signal: hangUp.signal,
      });
      await (progressToken ? sent : until(() => signals[era]));
      hangUp.abort();
      await sent.catch(() => {});
    }
    await until(() => signals.modern.aborted);
    assert.equal(signals.legacy.aborted, false);
    await post({ jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId: 1 } }, legacy.headers);
    await until(() => signals.legacy.aborted);
    legacy.close();
  });
}
