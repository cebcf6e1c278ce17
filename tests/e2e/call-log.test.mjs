// What the call log holds, what it never holds, and what it outlives.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { randomStream } from "../../bench/random.mjs";
import { Failure } from "./support/engine.mjs";
import { sampleProject, startHub, until } from "./support/hub.mjs";
import { lacks } from "./support/programs.mjs";

const logged = async (hub) => JSON.parse((await hub.cli(["call-log", "--json", "-n", "10000"])).stdout);
const loggedAll = (hub, count) =>
  until(async () => {
    const calls = await logged(hub);
    return calls.length >= count && calls;
  });
const outcomes = (calls) => calls.map(({ tool, task, outcome }) => [tool, task, outcome]);

const SECRET = "hunter2";
const DISGUISES = [
  SECRET,
  `#${SECRET}`,
  `Assets/${SECRET}.uxml`,
  `live:${SECRET}`,
  `{"password":"${SECRET}",}`,
  [SECRET],
  { [SECRET]: SECRET },
  { "#volume": { text: SECRET, value: SECRET } },
  [{ [SECRET]: SECRET }],
];
/** With these a call gets as far as it can, so that each argument is read. */
const SOUND = {
  target: "settings",
  width: 64,
  height: 64,
  selector: "Label",
  against: "6000.3",
  task: "tell",
  steps: [{ action: "type", selector: "Label", text: "a" }],
};

/** Every way to put `value` in one argument, at any depth. */
function* planted(schema, sound, value) {
  for (const [name, property] of Object.entries({ ...schema.properties, [SECRET]: {} })) {
    yield { ...sound, [name]: value };
    if (property.items?.properties)
      for (const item of planted(property.items, sound[name]?.[0], value)) yield { ...sound, [name]: [item] };
  }
}

test("a secret in any argument of any tool reaches no file and no log of the hub", async (t) => {
  const hub = await startHub({ t, headless: [sampleProject], env: { UIHUB_LOG: "trace" } });
  const tell = (args) => Promise.reject(new Failure(SECRET, JSON.stringify(args), args));
  const inputSchema = { type: "object", properties: { word: { type: "string" } }, additionalProperties: true };
  await hub.engine({ name: "Teller", tasks: { tell: { custom: true, inputSchema, run: tell } } });
  const [client, random] = [await hub.client(), randomStream(1, "disguises")];

  let [made, repeated] = [0, 0];
  for (const { name, inputSchema: schema } of await client.tools()) {
    const project = ["run_task", "tell"].includes(name) ? "Teller" : "6000.3";
    const sound = Object.entries({ ...SOUND, project }).filter(([key]) => key in schema.properties);
    for (const value of DISGUISES) {
      for (const args of planted(schema, Object.fromEntries(sound), value)) {
        if (value !== SECRET && !random.chance(0.25)) continue;
        made++;
        repeated += (await client.call(name, args)).text.includes(SECRET);
      }
    }
  }
  assert.ok(repeated > made / 2, `only ${repeated} of ${made} replies repeated the secret`);
  const calls = await loggedAll(hub, made);
  assert.ok(calls.some(({ target }) => target === "settings") && calls.some(({ task }) => task === "tell"));
  assert.ok(!JSON.stringify(calls).includes(SECRET));

  await hub.process.stop("SIGKILL");
  for (const file of readdirSync(hub.stateDir, { withFileTypes: true }).filter((entry) => entry.isFile()))
    assert.ok(!readFileSync(join(hub.stateDir, file.name)).includes(SECRET), file.name);
  assert.ok(!hub.process.stderr.includes(SECRET));
});

test("a refused call is filed under its project, with what its code means", async (t) => {
  const hub = await startHub({ t });
  const engine = await hub.engine();
  const client = await hub.client();
  await client.fails("invalid_argument", "run_task", { task: "echo", args: 7 });
  await client.fails("invalid_argument", "ui_inspect", { widht: 7 });
  const calls = await loggedAll(hub, 2);
  const message = "An argument is missing, of the wrong type or out of range.";
  assert.partialDeepStrictEqual(calls, [
    { projectId: engine.id, task: "echo", message },
    { projectId: engine.id, tool: "ui_inspect", message },
  ]);
});

test("a repeated requestId does not look like a second run, and a made-up tool name is not kept", async (t) => {
  const hub = await startHub({ t });
  await hub.engine();
  const client = await hub.client();
  for (const requestId of ["r", "r"]) await client.task("echo", {}, { requestId });
  await client.fails("unknown_tool", `my ${SECRET}`);
  assert.deepEqual(
    (await loggedAll(hub, 3)).map(({ tool }) => tool),
    ["run_task", "job_result", "(not a tool name)"],
  );
});

test("a call that runs when the hub is killed is logged, once", async (t) => {
  const hub = await startHub({ t });
  const killer = { run: () => hub.process.stop("SIGKILL") };
  const engine = await hub.engine({ tasks: { killer } });
  const client = await hub.client();
  await client.task("echo");
  await loggedAll(hub, 1);
  await assert.rejects(client.call("run_task", { task: "killer" }));
  await hub.restart();
  await hub.restart();
  const calls = await logged(hub);
  assert.deepEqual(outcomes(calls), [
    ["run_task", "echo", "ok"],
    ["run_task", "killer", "outcome_unknown"],
  ]);
  assert.equal(calls[1].projectId, engine.id);
});

for (const [how, outcome] of [
  ["fails", "task_failed"],
  ["is cut short by a kill", "outcome_unknown"],
]) {
  test(`a job that ${how} leaves no entry that says ok`, async (t) => {
    const hub = await startHub({ t, env: { UIHUB_JOB_AFTER_MS: "50" } });
    const { promise, reject } = Promise.withResolvers();
    await hub.engine({ tasks: { slow: { run: () => promise } } });
    await (await hub.client()).json("run_task", { task: "slow" });
    assert.deepEqual(outcomes(await loggedAll(hub, 1)), [["run_task", "slow", "running"]]);
    await (outcome === "task_failed" ? reject(new Error("broke")) : hub.restart());
    assert.deepEqual(outcomes(await loggedAll(hub, 2)), [
      ["run_task", "slow", outcome],
      ["job", "slow", outcome],
    ]);
  });
}

test("a clock that is a year out erases no call, picture or requestId", { skip: lacks("faketime") }, async (t) => {
  let runs = 0;
  const snap = { run: (_, call) => (call.pictures.push(Buffer.from("pixels")), ++runs) };
  const request = { task: "snap", requestId: "once" };
  const LD_PRELOAD = execFileSync("faketime", ["-m", "now", "printenv", "LD_PRELOAD"], { encoding: "utf8" }).trim();
  let stateDir;
  for (const [index, shift] of ["+0d", "+365d", "-365d", "+0d"].entries()) {
    const hub = await startHub({ t, stateDir, env: { LD_PRELOAD, FAKETIME: shift, DONT_FAKE_MONOTONIC: "1" } });
    stateDir = hub.stateDir;
    await hub.engine({ id: "game", tasks: { snap } });
    const client = await hub.client();
    await client.call("run_task", request);
    await client.call("run_task", { task: "snap" });
    await until(() => readdirSync(join(stateDir, "pictures")).some((name) => name.startsWith(`${2 * index + 2}_`)));
    assert.equal((await logged(hub)).length, 2 * index + 2, shift);
    assert.equal(readdirSync(join(stateDir, "pictures")).length, index + 2, shift);
    await hub.stop();
  }
  assert.equal(runs, 5);
});
