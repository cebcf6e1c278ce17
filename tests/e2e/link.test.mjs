// Engines that misbehave on the link. After each, a bystander must still be served.
import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { blobFrame } from "./support/engine.mjs";
import { startHub, until } from "./support/hub.mjs";

const MiB = 2 ** 20;
let hub, client, bystander;

before(async () => {
  hub = await startHub();
  client = await hub.client();
  bystander = await hub.engine({ name: "Bystander" });
});
afterEach(async () => assert.deepEqual(await client.task("echo", { n: 1 }, { project: bystander.id }), { n: 1 }));
after(() => hub.stop());

test("another protocol version is told which side to update", async () => {
  const future = { protocol: 3, minProtocol: 2, project: "in a shape not yet known" };
  await assert.rejects(hub.engine({ hello: future }), { code: "incompatible_version", message: /update the hub/ });
  await assert.rejects(hub.engine({ hello: { protocol: 0 } }), {
    code: "incompatible_version",
    message: /update the engine/,
  });
  assert.equal((await (await hub.engine({ hello: { protocol: 3, minProtocol: 1 } })).heard("welcome")).protocol, 1);
});

test("unknown fields, capabilities and messages are tolerated", async () => {
  const engine = await hub.engine({ hello: { later: {}, capabilities: ["holograms"] }, project: { later: 1 } });
  engine.send({ type: "fromTheFuture" });
  assert.deepEqual(await client.task("echo", {}, { project: engine.id }), {});
  assert.match(await client.fails("unsupported", "ui_audit", { project: engine.id }), /shows no screens.*list_tasks/);
  assert.match(await client.fails("unsupported", "ui_reload", { project: engine.id }), /no UXML or USS files/);
});

test("ids are limited, and names are cut and cleaned", async () => {
  const engine = await hub.engine({ id: "i".repeat(128), name: `\u001b[2J${"n".repeat(300)}` });
  assert.equal((await client.json("ui_status", { project: engine.id })).project.name, ` [2J${"n".repeat(196)}…`);
  for (const id of ["i".repeat(129), "", "a b"]) await assert.rejects(hub.engine({ id }), { code: "protocol_error" });
});

test("a project cannot be taken over with another token", async () => {
  const token = await hub.token("mallory", "editor");
  await assert.rejects(hub.engine({ id: bystander.id, token }), { code: "project_taken" });
  await assert.rejects(hub.engine({ token: hub.tokens.act }), { code: "forbidden" });
});

test("a ghost socket is replaced, and calls use the new one", async () => {
  const engine = await hub.engine({ name: "Haunted" });
  const ghostClosed = engine.closed;
  await engine.dial();
  await ghostClosed;
  assert.equal((await client.json("ui_list_projects", { query: "Haunted" })).total, 1);
  assert.deepEqual(await client.task("echo", { n: 2 }, { project: "Haunted" }), { n: 2 });
});

for (const [what, frame, code] of [
  ["text that is not JSON", "{oops", "protocol_error"],
  ["a result with no id", '{"type":"result"}', "protocol_error"],
  ["JSON nested 100,000 deep", `{"type":"update","tasks":[{"inputSchema":${"[".repeat(100_000)}`, "protocol_error"],
  ["a binary frame with a lying length", Buffer.from([255, 255, 255, 255, 0]), "protocol_error"],
  ["text just over 16 MiB", '{"type":"x"}'.padEnd(16 * MiB + 1), "too_large"],
  ["a binary message just over 64 MiB", Buffer.alloc(64 * MiB + 1), "too_large"],
]) {
  test(`${what} closes that socket with the reason`, async () => {
    const engine = await hub.engine();
    engine.sendRaw(frame);
    await engine.closed;
    assert.equal((await engine.heard("refused")).code, code);
  });
}

test("messages of exactly the largest sizes are taken", async () => {
  const engine = await hub.engine({ tasks: { hang: { readOnly: true, run: () => new Promise(() => {}) } } });
  const call = client.fails("done", "run_task", { task: "hang", project: engine.id });
  const { id } = await engine.heard("call");
  engine.sendRaw(blobFrame(id, 0, Buffer.alloc(64 * MiB - blobFrame(id, 0, Buffer.alloc(0)).length)));
  engine.sendRaw(JSON.stringify({ type: "failure", id, error: { code: "done", message: "" } }).padEnd(16 * MiB));
  await call;
});

test("an answer of the wrong shape is an error for that call alone", async () => {
  const engine = await hub.engine({ methods: { "ui.targets": () => ({ live: 7 }) } });
  await client.fails("protocol_error", "ui_list_targets", { project: engine.id });
  await client.task("echo", {}, { project: engine.id });
});

test("a flood is read slowly, so others are served before it has been worked off", async () => {
  const engine = await hub.engine();
  for (let sent = 0; sent < 50_000; sent++) engine.send({ type: "update", filesChanged: true });
  engine.send({ type: "goodbye" });
  await client.task("echo", {}, { project: bystander.id });
  assert.equal((await client.json("ui_status", { project: engine.id })).project.state, "ready");
});

test("an engine that stops reading fills only its own queue", async () => {
  const engine = await hub.engine();
  engine.socket.pause();
  const abort = new AbortController();
  let refusal;
  for (let sent = 0; sent < 257; sent++) {
    client.call("run_task", { task: "echo", project: engine.id }, { signal: abort.signal }).then(
      ({ text }) => (refusal = text),
      () => {},
    );
  }
  assert.match(await until(() => refusal), /^overloaded: /);
  abort.abort();
});

test("an engine that goes silent is dropped, and its calls end", async (t) => {
  const quick = await startHub({ t, env: { UIHUB_SILENCE_MS: "1500", UIHUB_DROP_GRACE_MS: "0" } });
  const agent = await quick.client();
  const engine = await quick.engine({ tasks: { hang: { run: () => new Promise(() => clearInterval(beat)) } } });
  const beat = setInterval(() => engine.send({ type: "heartbeat" }), 100);
  t.after(() => clearInterval(beat));
  await agent.fails("outcome_unknown", "run_task", { task: "hang" });
  await engine.closed;
});
