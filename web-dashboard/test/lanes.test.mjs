import assert from "node:assert/strict";
import { test } from "node:test";
import { Lanes } from "../src/lib/lanes.ts";

const wanted = new AbortController().signal;

test("a lane runs one job at a time, the urgent first, and never one that was given up", async () => {
  const lanes = new Lanes();
  const started = [];
  const first = Promise.withResolvers();
  const run = (key, name, urgency, signal = wanted, result = Promise.resolve()) =>
    lanes.run(key, urgency, signal, () => (started.push(name), result));

  const abandoned = new AbortController();
  const jobs = [
    run("a", "slow", "later", wanted, first.promise),
    run("a", "scrolled past", "later", abandoned.signal),
    run("a", "thumbnail", "later"),
    run("a", "click", "now"),
  ];
  await run("b", "other project", "later");
  assert.deepEqual(started, ["slow", "other project"]);

  abandoned.abort();
  first.reject(new Error("failed"));
  const outcomes = (await Promise.allSettled(jobs)).map(({ reason }) => reason?.name ?? "done");
  assert.deepEqual(outcomes, ["Error", "AbortError", "done", "done"]);
  assert.deepEqual(started.slice(2), ["click", "thumbnail"]);
});
