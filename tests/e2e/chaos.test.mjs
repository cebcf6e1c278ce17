// A short run of bench/chaos.mjs, and proof that its checker can fail.
import assert from "node:assert/strict";
import { test } from "node:test";
import { check } from "../../bench/chaos/checker.mjs";
import { gapsIn, unrecovered } from "../../bench/chaos/report.mjs";
import { runChaos } from "../../bench/chaos/run.mjs";

const BRIEF = { seed: 1, seconds: 0, overtimeSeconds: 240, leastResults: 5, agentsEach: 4 };

test("no call runs twice, strays or is misreported while everything fails", async (t) => {
  const pace = { faultEveryMs: 300, killEveryMs: 8000 };
  const run = await runChaos(t, { ...BRIEF, ...pace, engines: "scripted,scripted,mono,headless" });
  t.diagnostic(JSON.stringify(run.engines));
  assert.deepEqual([...run.violations, ...run.gaps], []);
});

test("the checker finds the lies that are planted in a real engine's link", async (t) => {
  const { engines } = await runChaos(t, { ...BRIEF, sabotage: true, engines: "headless" });
  const found = Object.keys(engines["headless-0"].violations);
  for (const rule of ["ran twice", "ran, though told that it had not", "got a false result"])
    assert.ok(found.includes(rule), `${rule} is not among ${found}`);
});

test("a run falls short for an engine that had no call or no fault", () => {
  const engines = ["busy", "idle"].map((name) => ({ name, faults: { crashes() {} }, suffered: [] }));
  engines[0].suffered.push("crashes");
  const calls = [{ engine: "busy", steps: [], attempts: [{ result: {}, started: 5 }] }];
  assert.deepEqual(gapsIn({ engines, calls, outages: [] }, { leastResults: 1 }), [
    "idle gave 0 results, and 1 are needed.",
    "idle finished no run of steps.",
    'idle never had the fault "crashes".',
    "The hub was never killed.",
  ]);
  assert.deepEqual([unrecovered(engines, calls, 4), unrecovered(engines, calls, 6)], [[engines[1]], engines]);
});

test("the checker names each broken promise", () => {
  const run = { tag: "a", project: "p", counter: 7, time: 15 };
  const result = { project: { id: "p" }, result: { tag: "a", counter: 7 } };
  function rules(runs, ...attempts) {
    const timed = attempts.map((attempt, n) => ({ started: 10 * n, ended: 10 * n + 9, ...attempt }));
    const calls = [{ tag: "a", project: "p", attempts: timed }];
    return check({ calls, runs, outages: [{ from: 12, to: 14 }] }).map(({ rule }) => rule);
  }
  const [unknown, gone, reset] = [{ error: "outcome_unknown: " }, { error: "project_gone: " }, { transport: "reset" }];
  const lie = ["ran, though told that it had not"];

  assert.deepEqual(rules([run], gone, reset, { result }), []);
  assert.deepEqual(rules([run, run], { result }), ["ran twice"]);
  assert.deepEqual(rules([{ ...run, project: "q" }], unknown), ["reached the wrong project"]);
  assert.deepEqual(rules([{ ...run, tag: "b" }], unknown), ["ran unasked"]);
  assert.deepEqual(rules([], { result }), ["got a false result"]);
  assert.deepEqual(rules([{ ...run, counter: 8 }], { result }), ["got a false result"]);
  assert.deepEqual(rules([run], { error: "task_failed: a" }), ["got a false result"]);
  assert.deepEqual(rules([run], gone), lie);
  assert.deepEqual(rules([run], { error: "expired: " }, unknown), lie);
  assert.deepEqual(rules([run], unknown, unknown, gone, unknown), lie);
  assert.deepEqual(rules([], reset), ["lost its connection for no reason"]);
  assert.deepEqual(rules([], gone, gone, { ...reset, dialled: 11 }), []);
  assert.deepEqual(rules([], gone, gone, { ...reset, dialled: 15 }), ["lost its connection for no reason"]);
  assert.deepEqual(rules([], { error: "cancelled: " }), ["was cancelled unasked"]);
  assert.deepEqual(rules([], { error: "internal: " }), ["got an unexpected error"]);
  assert.deepEqual(rules([], { broken: "HTTP 500" }), ["got no answer"]);
});

test("the checker holds a run of steps to what its error says", () => {
  const steps = [{ tag: "a.0" }, {}, { tag: "a.2" }, { tag: "a.3" }];
  function rules(ran, attempt) {
    const runs = ran.map((index, counter) => ({ tag: `a.${index}`, project: "p", counter, time: 1 }));
    const calls = [{ tag: "a", project: "p", steps, attempts: [attempt] }];
    return check({ calls, runs, outages: [] }).map(({ rule }) => rule);
  }
  const whole = { result: { project: { id: "p" }, steps } };
  const known = { error: "project_gone: steps[2]: gone\nsteps[3] did not run." };
  const unknown = {
    error: "outcome_unknown: steps[2]: lost\nWhether steps[2] took effect is unknown.\nsteps[3] did not run.",
  };
  const lie = ["ran, though told that it had not"];

  assert.deepEqual(
    [rules([0, 2, 3], whole), rules([0], known), rules([0], unknown), rules([0, 2], unknown)].flat(),
    [],
  );
  assert.deepEqual(rules([0, 2, 2], unknown), ["ran twice"]);
  assert.deepEqual(rules([0, 3, 2], whole), ["ran a step out of turn"]);
  assert.deepEqual(rules([0, 2], whole), ["got a false result"]);
  assert.deepEqual(rules([0, 2, 3], { result: { project: { id: "q" }, steps } }), ["got a false result"]);
  assert.deepEqual(rules([], known), ["got a false result"]);
  assert.deepEqual(rules([0, 2], known), lie);
  assert.deepEqual(rules([0, 2, 3], unknown), lie);
  assert.deepEqual(rules([0], { error: "project_gone: gone" }), lie);
  assert.deepEqual(rules([0], { error: "project_gone: steps[2]: gone" }), ["was not told which steps did not run"]);
});
