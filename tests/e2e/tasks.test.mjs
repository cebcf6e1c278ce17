// Running tasks at most once, as jobs, and within a reply's size.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { noisePng } from "./support/pictures.mjs";
import { startHub, temporaryFolder, until } from "./support/hub.mjs";

/** A hub with one engine whose `bump` counts its runs, and ends when `finish` is called. */
async function withCounter(t, env = {}) {
  const hub = await startHub({ t, env });
  const counter = { runs: 0 };
  const { promise, resolve } = Promise.withResolvers();
  const engine = await hub.engine({
    tasks: { bump: { run: () => (counter.runs++, promise.then(() => counter.runs)) } },
  });
  return { hub, engine, counter, finish: resolve, client: await hub.client() };
}

const logged = async (hub) => JSON.parse((await hub.cli(["call-log", "--json"])).stdout);

test("a slow task becomes a job that only its own token can fetch", async (t) => {
  const { hub, client, counter, finish } = await withCounter(t, { UIHUB_JOB_AFTER_MS: "50" });
  const { jobId } = await client.json("run_task", { task: "bump" });
  assert.equal((await client.json("job_result", { jobId })).jobId, jobId);
  await (await hub.client({ token: hub.tokens.admin })).fails("unknown_job", "job_result", { jobId });
  finish();
  assert.equal(await until(async () => (await client.json("job_result", { jobId })).result), 1);
  assert.equal(counter.runs, 1);
});

test("any tool that is held through a long reload becomes a job", async (t) => {
  const hub = await startHub({ t, env: { UIHUB_JOB_AFTER_MS: "50" } });
  const engine = await hub.engine({
    methods: { "ui.targets": () => ({ live: [{ id: "live:abcd.1", name: "HUD" }] }) },
  });
  const client = await hub.client();
  await engine.reload();
  const { jobId } = await client.json("ui_list_targets");
  await engine.dial();
  const targets = await until(async () => (await client.json("job_result", { jobId })).targets);
  assert.equal(targets[0].name, "HUD");
});

test("a socket cut between the effect and the reply gives the saved result", async (t) => {
  const { engine, client, counter, finish } = await withCounter(t);
  const call = client.task("bump");
  await until(() => counter.runs);
  await engine.cut();
  finish();
  await engine.dial();
  assert.equal(await call, 1);
  await until(() => engine.journal.size === 0);
});

test("an engine that restarts mid-call gives outcome_unknown, and no second run", async (t) => {
  const { engine, client, counter } = await withCounter(t);
  const call = client.fails("outcome_unknown", "run_task", { task: "bump" });
  await until(() => counter.runs);
  await engine.cut();
  engine.session = "second";
  engine.journal.clear();
  await engine.dial();
  await call;
  await client.task("echo");
  assert.equal(counter.runs, 1);
});

test("a requestId never runs twice, even after the hub is killed", async (t) => {
  const { hub, engine, client, counter, finish } = await withCounter(t);
  const request = { task: "bump", args: { a: 1, b: 2 }, requestId: "r".repeat(128) };
  await client.fails("unknown_project", "run_task", { ...request, project: "typo" });
  const together = Promise.all([client.json("run_task", request), client.json("run_task", request)]);
  finish();
  assert.deepEqual(
    (await together).map(({ result }) => result),
    [1, 1],
  );
  assert.equal((await client.json("run_task", { ...request, args: { b: 2, a: 1 } })).result, 1);
  await client.fails("invalid_argument", "run_task", { ...request, args: {} });
  await client.fails("invalid_argument", "run_task", { ...request, requestId: "r".repeat(129) });

  await hub.restart();
  await engine.dial();
  await (await hub.client()).fails("outcome_unknown", "run_task", request);
  assert.equal(counter.runs, 1);
});

test("a requestId stays with its project, even once that has left", async (t) => {
  const { hub, engine, client, finish } = await withCounter(t);
  const other = await hub.engine({ tasks: { bump: { run: () => "other" } } });
  const request = { task: "bump", requestId: "r", project: engine.id };
  finish();
  await client.json("run_task", request);
  await client.fails("invalid_argument", "run_task", { ...request, project: other.id });
  await engine.leave();
  await until(async () => (await client.json("ui_list_projects")).projects.length === 1);
  assert.equal((await client.json("run_task", request)).result, 1);
});

for (const requestId of [undefined, "r"]) {
  test(`revoking a token cancels its job, which is logged, ${requestId ? "with" : "without"} a requestId`, async (t) => {
    const { hub, engine } = await withCounter(t, { UIHUB_JOB_AFTER_MS: "50" });
    const client = await hub.client({ token: await hub.token("leaver", "act") });
    await client.json("run_task", { task: "bump", requestId });
    await engine.heard("call");
    await hub.cli(["token", "revoke", "leaver"]);
    await engine.heard("cancel");
    const job = await until(async () => (await logged(hub)).find(({ tool }) => tool === "job"));
    assert.deepEqual([job.caller, job.task, job.outcome], ["leaver", "bump", "unauthorized"]);
  });
}

test("a job that ends within its call is logged once, and never as the dashboard's", async (t) => {
  const { hub, finish } = await withCounter(t);
  const client = await hub.client({ headers: { "x-uihub-agent": "dashboard" } });
  finish();
  await client.json("run_task", { task: "bump", requestId: "r" });
  await until(async () => (await logged(hub)).length > 0);
  assert.deepEqual(
    (await logged(hub)).map(({ tool, agent }) => [tool, agent]),
    [["run_task", "dashboard (MCP)"]],
  );
});

test("closing one project does not disturb a call to another", async (t) => {
  const { hub, engine, client, counter, finish } = await withCounter(t);
  const other = await hub.engine();
  const call = client.task("bump", {}, { project: engine.id });
  await until(() => counter.runs);
  await other.leave();
  finish();
  assert.equal(await call, 1);
});

test("status tells a stalled engine's stall without asking it", async (t) => {
  const { engine, client } = await withCounter(t);
  engine.silent = true;
  engine.send({ type: "heartbeat", stallMs: 60_000 });
  const status = await until(async () => {
    const reply = await client.json("ui_status");
    return reply.project.state === "busy" && reply;
  });
  assert.ok(status.project.stalledMs >= 60_000);
  assert.match(status.warnings[0], /has not ticked for 6\d s/);
});

test("a large result comes in slices that add up to the whole", async (t) => {
  const hub = await startHub({ t });
  const result = { text: "設定🎮".repeat(8000) };
  await hub.engine({ tasks: { dump: { readOnly: true, run: () => result } } });
  const client = await hub.client();
  let page = await client.json("run_task", { task: "dump" });
  assert.equal(page.truncated, true);
  let whole = page.text;
  while (page.truncated) {
    page = await client.json("job_result", { jobId: page.jobId, offset: page.nextOffset });
    assert.ok(Buffer.byteLength(JSON.stringify(page)) < 32_000);
    whole += page.text;
  }
  assert.deepEqual(JSON.parse(whole).result, result);
  assert.deepEqual(await client.task("dump", {}, { maxBytes: 100_000 }), result);
});

test("several pictures arrive in order, typed by their bytes", async (t) => {
  const hub = await startHub({ t });
  const pictures = [noisePng(3, 2), Buffer.from([0xff, 0xd8, 0xff]), Buffer.alloc(0), noisePng(40, 40)];
  await hub.engine({ tasks: { shots: { readOnly: true, run: (_, call) => call.pictures.push(...pictures) } } });
  const { content } = await (await hub.client()).mcp.callTool({ name: "run_task", arguments: { task: "shots" } });
  assert.deepEqual(
    content.slice(1).map(({ mimeType, data }) => [mimeType, Buffer.from(data, "base64")]),
    pictures.map((data, index) => [index === 1 ? "image/jpeg" : "image/png", data]),
  );
});

test("a large picture is reduced for the model, and the original can be fetched", async (t) => {
  const hub = await startHub({ t });
  const png = noisePng(2001, 200);
  await hub.engine({ tasks: { shot: { readOnly: true, run: (_, call) => call.pictures.push(png) } } });
  const client = await hub.client();
  const reduced = await client.call("run_task", { task: "shot" });
  const { result, pictures } = JSON.parse(reduced.text);
  assert.equal(result, 1);
  assert.deepEqual([pictures.shown[0].width, pictures.shown[0].height], [1568, 157]);
  assert.ok(reduced.images[0].length <= 700_000);
  const [, jobId, maxBytes] = /jobId (\S+) and maxBytes (\d+)/.exec(pictures.next);
  assert.deepEqual((await client.call("job_result", { jobId, maxBytes })).images, [png]);

  const out = join(temporaryFolder(), "new folder");
  const args = ["call", "run_task", JSON.stringify({ task: "shot", maxBytes }), "--out", out];
  for (const number of [1, 2]) {
    assert.equal((await hub.cli(args)).code, 0);
    assert.deepEqual(readFileSync(join(out, `run_task-${number}.png`)), png);
  }
});

test("projects are listed in pages, and can be searched", async (t) => {
  const hub = await startHub({ t });
  await Promise.all(Array.from({ length: 51 }, (_, number) => hub.engine({ id: `p${100 + number}` })));
  const client = await hub.client();
  const first = await client.json("ui_list_projects");
  assert.deepEqual([first.total, first.projects.length], [51, 50]);
  const second = await client.json("ui_list_projects", { cursor: first.cursor });
  assert.deepEqual([second.projects.map(({ id }) => id), second.cursor], [["p150"], undefined]);
  assert.equal((await client.json("ui_list_projects", { query: "P14" })).total, 10);
});

test("a failure that is given again for its requestId says that it is old", async (t) => {
  const hub = await startHub({ t });
  await hub.engine({ tasks: { fail: { run: () => Promise.reject(new Error("not now")) } } });
  const client = await hub.client();
  const ask = () => client.fails("task_failed", "run_task", { task: "fail", requestId: "once" });
  assert.doesNotMatch(await ask(), /first call/);
  assert.match(await ask(), /not now\n.*first call with this `requestId`/);
});
