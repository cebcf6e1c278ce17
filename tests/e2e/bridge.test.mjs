// `uihub mcp` and `uihub call` as programs: starting, ending and bad input.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { connectEngine } from "./support/engine.mjs";
import { binary, connectClient, run, start, startHub, temporaryFolder, until } from "./support/hub.mjs";

const answers = (url) =>
  fetch(`${url}/healthz`).then(
    ({ ok }) => ok,
    () => false,
  );

test("bridges share the hub that one starts, and it stops once nothing uses it", async (t) => {
  const taken = createServer().listen(0, "127.0.0.1");
  await once(taken, "listening");
  t.after(() => taken.close());
  const env = { UIHUB_STATE_DIR: temporaryFolder(), UIHUB_PORT: String(taken.address().port) };
  const [first, second] = await Promise.all([1, 2].map(() => connectClient({ transport: "stdio", env })));
  t.after(() => Promise.all([first.close(), second.close()]));
  const { url, tokens } = JSON.parse(readFileSync(join(env.UIHUB_STATE_DIR, "hub.json"), "utf8"));

  const engine = await connectEngine({ url, token: tokens.editor });
  t.after(() => engine.cut());
  await first.close();
  assert.deepEqual(await second.task("echo", { n: 1 }), { n: 1 });
  await second.close();
  assert.ok(await answers(url), "an Editor keeps it running");
  await engine.leave();
  await until(async () => !(await answers(url)));
});

test("the bridge sends nothing to a program that has taken a stopped hub's port", async (t) => {
  const hub = await startHub({ t });
  const env = { UIHUB_STATE_DIR: hub.stateDir, UIHUB_PORT: String(hub.port) };
  const client = await connectClient({ transport: "stdio", era: "modern", env });
  t.after(() => client.close());
  // Until it has answered, the bridge may still be starting, and would then start a hub on the port.
  await client.json("ui_list_projects");
  await hub.process.stop("SIGKILL");
  let visits = 0;
  const other = createServer((socket) => (visits++, socket.destroy())).listen(hub.port, "127.0.0.1");
  await once(other, "listening");
  t.after(() => other.close());

  assert.deepEqual([(await client.json("ui_list_projects")).projects, visits], [[], 0]);
  const { url } = JSON.parse(readFileSync(join(hub.stateDir, "hub.json"), "utf8"));
  assert.match(readFileSync(join(hub.stateDir, "hub.log"), "utf8"), /already in use/);
  await client.close();
  await until(async () => !(await answers(url)));
});

test("a bridge's output closes when it ends, while the hub that it started runs on", async (t) => {
  const env = { UIHUB_STATE_DIR: temporaryFolder(), UIHUB_PORT: "0" };
  const bridge = start(binary, ["mcp"], { env });
  bridge.child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "ping" })}\n`);
  await bridge.printed(/"id":1/);
  const { url, tokens } = JSON.parse(readFileSync(join(env.UIHUB_STATE_DIR, "hub.json"), "utf8"));
  const engine = await connectEngine({ url, token: tokens.editor });
  t.after(() => engine.cut());

  bridge.child.stdin.end();
  await until(() => bridge.child.stdout.closed);
  assert.ok(await answers(url));
  await engine.leave();
  await until(async () => !(await answers(url)));
});

test("the bridge answers bad lines and carries on", async (t) => {
  const hub = await startHub({ t });
  const ping = (id) => JSON.stringify({ jsonrpc: "2.0", id, method: "ping" });
  const input = ["{oops", "", ping(1).padEnd(4 * 2 ** 20), `${ping(2)}\r`, ""].join("\n");
  const { code, stdout } = await hub.cli(["mcp"], { input });
  const replies = stdout.trim().split("\n").map(JSON.parse);
  assert.equal(code, 0);
  assert.deepEqual(
    replies.map(({ id, error }) => [id, error?.code]),
    [
      [undefined, -32700],
      [undefined, -32600],
      [2, undefined],
    ],
  );
});

test("the bridge turns a refused token into an error for the request", async (t) => {
  const hub = await startHub({ t });
  await assert.rejects(hub.client({ transport: "stdio", args: ["--token", "wrong"] }), /unauthorized/);
});

test("a hub that dies mid-call gives the bridge's client outcome_unknown", async (t) => {
  const hub = await startHub({ t });
  const engine = await hub.engine({ tasks: { hang: { run: () => new Promise(() => {}) } } });
  const client = await hub.client({ transport: "stdio", args: ["--url", hub.url, "--token", hub.tokens.act] });
  const call = client.fails("outcome_unknown", "run_task", { task: "hang" });
  await engine.heard("call");
  await hub.process.stop("SIGKILL");
  await call;
});

test("call exits with 0, 1 or 2, and follows a job to its end", async (t) => {
  const hub = await startHub({ t, env: { UIHUB_JOB_AFTER_MS: "20" } });
  const slow = () => until(async () => (await hub.cli(["call-log"])).stdout.includes("job_result")).then(() => "done");
  await hub.engine({ tasks: { slow: { run: slow } } });
  const done = await hub.cli(["call", "run_task", "-"], { input: '\ufeff{"task":"slow"}' });
  assert.deepEqual([done.code, JSON.parse(done.stdout).result], [0, "done"]);

  const failed = await hub.cli(["call", "ui_status", "--project", "nope"]);
  assert.deepEqual([failed.code, failed.stdout.split(":")[0]], [1, "unknown_project"]);
  assert.equal((await hub.cli(["call", "ui_status", "[1]"])).code, 2);
  const input = JSON.stringify({ task: "slow", args: { list: Array(100_000).fill(0) } });
  assert.match((await hub.cli(["call", "run_task", "-"], { input })).stdout, /^too_large: /);
  const noHub = await run(binary, ["call", "ui_status", "--state-dir", temporaryFolder()]);
  assert.equal(noHub.code, 1);
  assert.match(noHub.stderr, /uihub serve/);
});
