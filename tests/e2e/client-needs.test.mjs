// What real MCP clients, and the specification's finer points, need of the hub and the bridge.
import assert from "node:assert/strict";
import { once } from "node:events";
import { after, test } from "node:test";
import { connect } from "node:tls";
import { bearer, LIST_TOOLS, request } from "./support/http.mjs";
import { binary, ROUTES, run, startHub, temporaryFolder, until } from "./support/hub.mjs";
import { project, uxml } from "./support/screens.mjs";

const hub = await startHub({ args: ["--lan", "--lan-address", "127.0.0.1", "--lan-port", "0", "--no-mdns"] });
after(() => hub.stop());

const rpc = (method, params) => ({ jsonrpc: "2.0", id: 1, method, params });
const INITIALIZE = rpc("initialize", {
  protocolVersion: "2025-11-25",
  capabilities: {},
  clientInfo: { name: "bare", version: "1" },
});
const post = (body, headers = LIST_TOOLS.headers, token = hub.tokens.act) =>
  request(`${hub.url}/mcp`, { method: "POST", body, token, headers });

test("a client that dials a name gets a certificate with no addresses in it, on the same key", async () => {
  const [, name, port] = await hub.process.printed(/^By name +https:\/\/(.+):(\d+)\/mcp$/m);
  const ca = (await hub.cli(["ca"])).stdout;
  const leafFor = async (servername) => {
    const socket = connect({ host: "127.0.0.1", port, ca, servername });
    await once(socket, "secureConnect");
    const leaf = socket.getPeerCertificate();
    socket.destroy();
    return leaf;
  };
  const [byName, byAddress] = [await leafFor(name), await leafFor()];
  assert.doesNotMatch(byName.subjectaltname, /IP Address/);
  assert.match(byAddress.subjectaltname, /IP Address:127\.0\.0\.1/);
  assert.deepEqual(byName.pubkey, byAddress.pubkey);
});

test("a machine that serves no team prints no authority, which no client could use", async () => {
  const { code, stdout, stderr } = await run(binary, ["ca", "--state-dir", temporaryFolder()]);
  assert.deepEqual([code, stdout], [1, ""]);
  assert.match(stderr, /on the hub's machine/);
});

test("any Accept header that allows JSON is served", async () => {
  for (const [accept, status] of [
    ["*/*", 200],
    ["application/json", 200],
    ["text/html, Application/*;q=0.5", 200],
    [undefined, 200],
    ["text/html", 406],
    ["application/json;q=0, */*", 406],
  ]) {
    const headers = { "content-type": "application/json", ...(accept && { accept }) };
    assert.equal((await post(INITIALIZE, headers)).status, status, accept);
  }
});

test("progress always rises, and a client that takes only JSON gets none", async (t) => {
  const run = (_, call) => [0, 0, 5, 3, 3, 7].forEach((done) => call.progress(done, 10));
  const { id: project } = await hub.engine({ tasks: { work: { run } } });
  const [client, seen] = [await hub.client(), []];
  t.after(() => client.close());
  await client.call("run_task", { project, task: "work" }, { onprogress: ({ progress }) => seen.push(progress) });
  assert.deepEqual(seen.map(Math.round), [0, 0, 5, 5, 5, 7]);
  assert.ok(seen.slice(1).every((done, before) => done > seen[before]));

  const call = rpc("tools/call", {
    name: "run_task",
    arguments: { project, task: "work" },
    _meta: { progressToken: 1 },
  });
  const { json } = await post(call, { "content-type": "application/json", accept: "application/json" });
  assert.equal(json.result.isError, false);
});

test("a session whose stream opens again is told to list the tools, and a new one is not", async () => {
  const session = (await post(INITIALIZE)).headers["mcp-session-id"];
  const headers = { ...bearer(hub.tokens.act), accept: "text/event-stream", "mcp-session-id": session };
  const first = await fetch(`${hub.url}/mcp`, { headers });
  // Each stream ends the one before it.
  const second = await fetch(`${hub.url}/mcp`, { headers });
  await fetch(`${hub.url}/mcp`, { method: "DELETE", headers });
  assert.doesNotMatch(await first.text(), /list_changed/);
  assert.match(await second.text(), /tools\/list_changed/);
});

test("the challenge says why a token was refused", async () => {
  const token = await hub.token("gone", "act");
  await hub.cli(["token", "revoke", "gone"]);
  const { headers } = await post(INITIALIZE, LIST_TOOLS.headers, token);
  assert.match(headers["www-authenticate"], /^Bearer .*error="invalid_token", error_description="[^"]*revoked[^"]*"$/);
});

test("an error for an unknown request has no id, and the bridge names a resource by its URI", async () => {
  const _meta = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientCapabilities": {},
    "io.modelcontextprotocol/clientInfo": { name: "bare", version: "1" },
  };
  const input = `not JSON\n${JSON.stringify(rpc("resources/read", { uri: "ui://none", _meta }))}\n`;
  const { stdout } = await run(binary, ["mcp", "--state-dir", hub.stateDir], { input });
  const [unread, resource] = stdout.trim().split("\n").map(JSON.parse);
  const refused = await request(`${hub.url}/mcp`, { token: hub.tokens.act });
  assert.deepEqual(["id" in unread, "id" in refused.json], [false, false]);
  assert.equal(resource.error.code, -32601);
});

test("a custom tool cannot ask for its arguments in headers", async () => {
  const marked = { type: "string", "x-mcp-header": "Region" };
  const properties = { region: marked, nested: { type: "object", properties: { "x-mcp-header": marked } } };
  await hub.engine({ tasks: { ship: { custom: true, inputSchema: { type: "object", properties }, run() {} } } });
  const client = await hub.client();
  const { inputSchema } = await until(async () => (await client.tools()).find(({ name }) => name === "ship"));
  const { region, nested } = inputSchema.properties;
  assert.deepEqual([region, nested.properties], [{ type: "string" }, { "x-mcp-header": { type: "string" } }]);
});

test("every view tool gives an agent a warning once, and an outline a folder once, but JSON has them all", async (t) => {
  const rules = ["gap", "z-index", "box-shadow", "float", "grid-area", "line-height"].map((name) => `${name}: 1;`);
  const UI = "My Game/Packages/com.example.shop/Runtime/User Interface/Style Sheets";
  const folder = project({
    [`${UI}/A.uss`]: `#a { ${rules.join("\n")} }`,
    [`${UI}/A.uxml`]: uxml('<Style src="A.uss" /><Label name="a" text="A" />'),
  });
  const own = await startHub({ t, headless: [folder] });
  const [agent, other] = [await own.client(), await own.client()];
  const reply = async (client, tool, args) => (await client.call(tool, { width: 64, height: 64, ...args })).text;
  const { capture, warnings } = JSON.parse(await reply(agent, "ui_screenshot"));
  assert.equal(warnings.filter((warning) => warning.startsWith(`${UI}/A.uss:`)).length, 6);
  for (const [tool, args] of Object.entries({
    ui_inspect: {},
    ui_explain: { selector: "#a", properties: ["width"] },
    ui_audit: { rules: ["overflow"], themes: ["runtime", "editor-dark"] },
    ui_screenshot: {},
    ui_compare: { against: capture },
    ui_interact: { steps: [{ action: "hover", selector: "#a" }] },
  })) {
    const again = await reply(agent, tool, args);
    assert.match(again, /6 as before/, tool);
    assert.doesNotMatch(again, /z-index/, tool);
  }
  assert.equal((await reply(agent, "ui_inspect", { format: "json" })).split(`${UI}/A.uss:`).length - 1, 6);
  const places = (await reply(other, "ui_inspect")).match(/(?<=^Warning: ).*A\.uss:\d/gm);
  assert.deepEqual(places, [`${UI}/A.uss:1`, ...[2, 3, 4, 5, 6].map((line) => `…/A.uss:${line}`)]);
});

for (const route of ROUTES) {
  test(`${route.era} over ${route.transport}: the guides are prompts, and the instructions start with the tools`, async () => {
    const { mcp } = await hub.client(route);
    const { prompts } = await mcp.listPrompts();
    assert.ok(prompts.some(({ name }) => name === "screen-from-mock-up"));
    for (const { name, title } of prompts) {
      const [{ content }] = (await mcp.getPrompt({ name, arguments: { target: "Shop" } })).messages;
      assert.ok([`# ${title}`, '"Shop"', "`ui_"].every((part) => content.text.includes(part)));
      assert.doesNotMatch(content.text, /\]\(/);
    }
    await assert.rejects(mcp.getPrompt({ name: "nothing" }), { code: -32602 });
    assert.match(mcp.getInstructions().slice(0, 250), /ui_list_projects.*ui_list_targets.*ui_screenshot.*ui_reload\./);
  });
}
