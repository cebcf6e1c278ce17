// Running a hub: ports, settings, stopping, limits, logs, metrics, the call log and the doctor.
import assert from "node:assert/strict";
import { once } from "node:events";
import { chmodSync, copyFileSync, mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { request } from "./support/http.mjs";
import {
  ERAS,
  binary,
  connectClient,
  repository,
  run,
  start,
  startHub,
  temporaryFolder,
  until,
} from "./support/hub.mjs";
import { lacks } from "./support/programs.mjs";

const onWindows = process.platform === "win32";

/** Another program on a free port. Nothing if the machine lacks the address. */
async function occupy(t, host) {
  const other = createServer().listen(0, host);
  t.after(() => other.close());
  return once(other, "listening").then(
    () => other.address().port,
    () => undefined,
  );
}

const cli = (stateDir, args, env) => run(binary, [...args, "--state-dir", stateDir], { env });

test("the hub answers at every name of loopback, and nowhere else", async (t) => {
  const hub = await startHub({ t });
  for (const host of ["localhost", "127.0.0.1", ...((await occupy(t, "::1")) ? ["[::1]"] : [])]) {
    assert.equal((await request(`http://${host}:${hub.port}/healthz`)).status, 200, host);
  }
  // On Linux this address reaches any socket that is bound to all interfaces.
  if (process.platform === "linux") await assert.rejects(request(`http://127.0.0.2:${hub.port}/`), /ECONNREFUSED/);
});

test("a port in use, in either family, gets one clear line", async (t) => {
  for (const host of ["127.0.0.1", "::1"]) {
    const port = await occupy(t, host);
    if (!port) continue;
    const { code, stdout, stderr } = await cli(temporaryFolder(), ["serve", "--port", String(port)]);
    assert.deepEqual([code, stdout], [1, ""]);
    assert.match(stderr, new RegExp(`^error: port ${port} is already in use.*--port\n$`));
  }
});

test("a second hub on one state folder is refused, and names the first", async (t) => {
  const hub = await startHub({ t });
  const second = await hub.cli(["serve", "--port", "0"]);
  assert.equal(second.code, 1);
  assert.ok(second.stderr.includes(`already running at ${hub.url}`), second.stderr);
});

test("a hub that a bridge started gives way to one started by hand", async (t) => {
  const stateDir = temporaryFolder();
  const client = await connectClient({ transport: "stdio", env: { UIHUB_STATE_DIR: stateDir, UIHUB_PORT: "0" } });
  t.after(() => client.close());
  await client.json("ui_list_projects");
  const hub = await startHub({ t, stateDir });
  await hub.engine({ name: "Game" });
  assert.equal((await client.json("ui_status")).project.name, "Game");
});

test(
  "a hub started by hand also takes over from one that is only just starting",
  { skip: lacks("flock") },
  async (t) => {
    const stateDir = temporaryFolder();
    const serve = (...flags) => start(binary, ["serve", "--port", "0", "--state-dir", stateDir, ...flags]);
    // As a bridge does while it starts a hub.
    const turn = start("flock", [join(stateDir, "starting.lock"), "sh", "-c", "echo held; cat"]);
    await turn.printed(/held/);
    const byHand = serve("--log", "debug");
    t.after(() => byHand.stop());
    await byHand.printed(/waiting for the turn to start/, "stderr");
    const onDemand = serve("--on-demand");
    await onDemand.printed(/\/mcp/);

    turn.child.stdin.end();
    await byHand.printed(/\/mcp/);
    assert.equal(await onDemand.exited, 0);
  },
);

test("the state folder and all in it are for their owner alone", { skip: onWindows }, async (t) => {
  const hub = await startHub({ t, stateDir: join(temporaryFolder(), "設定 folder") });
  await hub.cli(["invite", "--name", "ada"]);
  const files = readdirSync(hub.stateDir);
  assert.ok(["hub.db", "hub.json", "audit.db", "ca-key.pem", "tls-key.pem"].every((file) => files.includes(file)));
  for (const file of [".", ...files]) assert.equal(statSync(join(hub.stateDir, file)).mode & 0o077, 0, file);
});

test("a flag beats a variable, which beats the settings file", async (t) => {
  const stateDir = temporaryFolder();
  copyFileSync(join(repository, "deploy/uihub.toml"), join(stateDir, "uihub.toml"));
  const env = { UIHUB_HUB_NAME: "By variable" };
  const cases = { "Build machine": {}, "By variable": { env }, "By flag": { env, args: ["--name", "By flag"] } };
  for (const [name, options] of Object.entries(cases)) {
    const hub = await startHub({ t, stateDir, ...options });
    assert.equal((await request(`${hub.url}/api/whoami`, { token: hub.tokens.act })).json.hub.name, name);
    await hub.stop();
  }
});

test("a mistake in the settings is named, with its line", async () => {
  const stateDir = temporaryFolder();
  const cases = [
    ["\nprot = 1", /line 2[^]*unknown field `prot`/],
    ["port = 70000", /line 1[^]*70000/],
    ['public-url = "http://hub.example.com"', /line 1[^]*https:\/\//],
    ['allowed-origins = ["*"]', /line 1[^]*no path or `\*`/],
    ["[audit]\nkeep-days = 0", /line 2[^]*nonzero/],
    [String.raw`headless = ["C:\Users\ada"]`, /line 1[^]*single quotes/],
    [String.raw`headless = ["C:\temp\new"]`, /read as an escape.*single quotes/],
    ['[lan]\ntls-cert = "a.pem"', /both of tls-cert and tls-key/],
  ];
  for (const [text, message] of cases) {
    writeFileSync(join(stateDir, "uihub.toml"), text);
    const { code, stderr } = await cli(stateDir, ["serve", "--port", "0"]);
    assert.equal(code, 1, text);
    assert.match(stderr, message);
  }
});

test("a path in the settings may start at the home folder", async (t) => {
  const [stateDir, home] = [temporaryFolder(), temporaryFolder()];
  mkdirSync(join(home, "Game"));
  writeFileSync(join(stateDir, "uihub.toml"), 'headless = ["~/Game"]');
  const hub = await startHub({ t, stateDir, env: { HOME: home, USERPROFILE: home } });
  const client = await hub.client();
  await until(async () => (await client.json("ui_list_projects")).projects[0]?.name === "Game");
});

test("the commands say what to type: a tool, a project, a time", async (t) => {
  const hub = await startHub({ t });
  assert.match((await hub.cli(["call", "--help"])).stdout, /ui_screenshot[^]*--project/);
  await Promise.all(["a", "b"].map((id) => hub.engine({ id })));
  assert.match((await hub.cli(["call", "ui_status"])).stderr, /add --project/);
  assert.match((await hub.cli(["call-log", "--since", "yesterday"])).stderr, /a number with a unit, such as/);
});

test("an empty token, address or invite does not stand for the local hub's own", async (t) => {
  const hub = await startHub({ t });
  const list = async (args, env) => (await hub.cli(["call", "ui_list_projects", ...args], { env })).code;
  for (const flag of ["--token", "--url", "--invite"]) assert.equal(await list([flag, ""]), 2, flag);
  assert.equal(await list([], { UIHUB_TOKEN: "" }), 2);
  assert.equal(await list([], { UIHUB_URL: "", UIHUB_INVITE: "" }), 0);
});

test("a token that is limited to a project which is not there is told its limit", async (t) => {
  const hub = await startHub({ t });
  await hub.engine({ name: "Shop" });
  const token = ["--token", await hub.token("typo", "look", "--project", "shpo")];
  for (const command of [["call", "ui_status"], ["doctor"]]) {
    const { stdout } = await hub.cli([...command, ...token]);
    assert.match(stdout, /token is limited to.*shpo/);
    assert.doesNotMatch(stdout, /Shop/);
  }
});

test("wrong usage exits with 2, and never quotes a secret back", async () => {
  const stateDir = temporaryFolder();
  const cases = [
    ["token", "create", "--name", "ada", "--role", "boss"],
    ["token", "create", "--name", "", "--role", "act"],
    ["token", "create", "--name", "ada", "--role", "act", "--expires", "soon"],
    ["doctor", "--invite", "uihub1.s3cret"],
    ["doctor", "--url", "http://127.0.0.1:1", "--token", "s3cret word"],
    ["config", "cursor", "--url", "http://hub.invalid:7341", "--token", "s3cret"],
  ];
  for (const args of cases) {
    const { code, stdout, stderr } = await cli(stateDir, args);
    assert.deepEqual([code, stdout], [2, ""], args.join(" "));
    assert.doesNotMatch(stderr, /s3cret/);
  }
  assert.equal((await cli(stateDir, ["token", "revoke", "nobody"])).code, 1);
  assert.match((await cli(stateDir, ["completions", "zsh"])).stdout, /^#compdef uihub[^]*--lan-port/);
});

test("a hub stops with streams open and a call hanging, and logs that call", { skip: onWindows }, async (t) => {
  const hub = await startHub({ t });
  const engine = await hub.engine({ tasks: { hang: { run: () => new Promise(() => {}) } } });
  const client = await hub.client();
  client.call("run_task", { task: "hang" }).catch(() => {});
  await engine.heard("call");
  const idle = connect(hub.port, "127.0.0.1").on("error", () => {});
  await once(idle, "connect");

  assert.equal(await hub.process.stop("SIGINT"), 0);
  await engine.closed;
  await assert.rejects(request(`${hub.url}/healthz`), /ECONNREFUSED/);
  const [entry] = JSON.parse((await hub.cli(["call-log", "--json"])).stdout);
  assert.equal(entry.task, "hang");
  assert.notEqual(entry.outcome, "ok");
});

test("after a kill, the hub has its port and tokens back, and clients carry on", async (t) => {
  const hub = await startHub({ t });
  const engine = await hub.engine();
  const clients = await Promise.all(ERAS.map((era) => hub.client({ era })));
  const { tokens } = hub;
  await hub.restart("SIGKILL");
  assert.deepEqual(hub.tokens, tokens);
  await engine.dial();
  for (const client of clients) assert.deepEqual(await client.task("echo", { n: 1 }), { n: 1 });
});

test("headers of over 64 KiB are refused", async (t) => {
  const hub = await startHub({ t });
  const padded = (bytes) => request(`${hub.url}/healthz`, { headers: { padding: "x".repeat(bytes) } });
  assert.equal((await padded(63 << 10)).status, 200);
  assert.equal((await padded(64 << 10)).status, 431);
});

test("each call is in the call log and the metrics, without its arguments", async (t) => {
  const hub = await startHub({ t, env: { UIHUB_LOG_FORMAT: "json" } });
  const engine = await hub.engine({ name: "Game" });
  const token = await hub.token("ada", "look");
  const client = await hub.client({ token, headers: { "x-uihub-agent": "reviewer" } });
  await client.task("echo", { password: "s3cret" });
  await client.fails("unknown_tool", 'made"up\u001b[2J');
  await request(`${hub.url}/mcp`, { token: "wrong" });

  const audit = async (...args) => JSON.parse((await hub.cli(["call-log", "--json", ...args])).stdout);
  await until(async () => (await audit()).length === 2);
  const [echo, failed] = await audit();
  assert.partialDeepStrictEqual(echo, { caller: "ada", agent: "reviewer", tool: "run_task", task: "echo" });
  assert.partialDeepStrictEqual(echo, { projectId: engine.id, projectName: "Game", outcome: "ok", local: false });
  assert.doesNotMatch(JSON.stringify(echo), /s3cret/);
  assert.deepEqual(await audit("--failed", "--caller", "ada", "--since", "1h"), [failed]);
  const table = (await hub.cli(["call-log"])).stdout;
  assert.match(table, /ada +Game +run_task echo +ok/);
  assert.ok(!table.includes("\u001b"));

  const metrics = (await request(`${hub.url}/metrics`, { token })).text.split("\n");
  const expected = [
    'uihub_tool_calls_total{outcome="ok",tool="run_task"} 1',
    'uihub_tool_calls_total{outcome="unknown_tool",tool="other"} 1',
    'uihub_tool_call_duration_seconds_count{tool="run_task"} 1',
    'uihub_projects{state="ready"} 1',
    "uihub_auth_failures_total 1",
  ];
  for (const line of expected) assert.ok(metrics.includes(line), `${line} in:\n${metrics.join("\n")}`);

  await hub.stop();
  const logs = hub.process.stderr
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  assert.ok(logs.some(({ level, address }) => level === "WARN" && address === "127.0.0.1"));
});

test("the call log is cut to its limit", async (t) => {
  const stateDir = temporaryFolder();
  writeFileSync(join(stateDir, "uihub.toml"), "[audit]\nkeep-calls = 2");
  const hub = await startHub({ t, stateDir });
  const client = await hub.client();
  for (let call = 0; call < 3; call++) await client.json("ui_list_projects");
  const ids = async () => JSON.parse((await hub.cli(["call-log", "--json"])).stdout).map(({ id }) => id);
  await until(async () => (await ids()).includes(3));
  await hub.restart();
  await until(async () => String(await ids()) === "2,3");
});

test("the doctor tells no hub from no project from all is well", async (t) => {
  const stateDir = temporaryFolder();
  const taken = await occupy(t, "127.0.0.1");
  const absent = await cli(stateDir, ["doctor"], { UIHUB_PORT: String(taken) });
  assert.equal(absent.code, 1);
  assert.match(absent.stdout, /FAIL +port +port \d+ is already in use[^]*FAIL +hub +no hub is running.*uihub serve/);

  const hub = await startHub({ t, stateDir });
  const empty = await hub.cli(["doctor"]);
  assert.equal(empty.code, 0, empty.stdout);
  assert.match(empty.stdout, /the hub is up, but no project has joined/);

  await hub.engine({ name: "Game", status: { warnings: ["No graphics device."] } });
  assert.match((await hub.cli(["doctor"])).stdout, /ok +project +Game \(unity on test\) answers[^]*No graphics device/);

  const refused = await cli(temporaryFolder(), ["doctor", "--url", hub.url, "--token", "wrong"]);
  assert.equal(refused.code, 1);
  assert.match(refused.stdout, /ok +hub[^]*FAIL +token .*another hub/);

  if (onWindows) return;
  chmodSync(join(stateDir, "hub.json"), 0o644);
  assert.match((await hub.cli(["doctor"])).stdout, /FAIL +state +other users can open .*hub\.json/);
});

test("a stopped hub's tokens are not sent to whatever has its port now", async (t) => {
  const hub = await startHub({ t });
  await hub.process.stop("SIGKILL");
  let visits = 0;
  const squatter = createServer((socket) => socket.destroy(void visits++)).listen(hub.port, "127.0.0.1");
  t.after(() => squatter.close());
  await once(squatter, "listening");
  const call = start(binary, ["call", "ui_list_projects", "--state-dir", hub.stateDir]);
  assert.equal(await call.exited, 1);
  assert.match(call.stderr, /no hub is running/);
  assert.equal(visits, 0);
});
