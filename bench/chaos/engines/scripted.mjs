// An engine that keeps the protocol's rules but for its faults, which include ones that no real engine can be given.
import { randomUUID } from "node:crypto";
import { setTimeout as delay } from "node:timers/promises";
import { blobFrame, connectEngine, Failure } from "../../../tests/e2e/support/engine.mjs";
import { ledgerInMemory } from "../ledger.mjs";
import { startLine } from "../line.mjs";

/** The id of each scripted engine's latest call. */
const latestCalls = new Map();

/** One frame that is broken, or that is sound but speaks of calls which are not this engine's to answer. */
function garbage(random, strangersCall) {
  const sound = random.pick([
    () => JSON.stringify({ type: "result", id: strangersCall, value: { tag: "forged", counter: 0 } }),
    () => JSON.stringify({ type: "failure", id: strangersCall, error: { code: "expired", message: "forged" } }),
    () => JSON.stringify({ type: "unseen", id: strangersCall }),
    () => JSON.stringify({ type: "heartbeat", seq: random.below(9), stallMs: 2 ** random.below(64) }),
    () => JSON.stringify({ type: "progress", id: strangersCall, done: -1e308 }),
    () => blobFrame(strangersCall, random.below(3), Buffer.alloc(random.below(99))),
  ])();
  if (random.chance(0.9)) return sound;
  const bytes = Buffer.from(sound);
  bytes[random.below(bytes.length)] = random.below(256);
  return random.pick([bytes, bytes.toString(), bytes.toString().slice(0, random.below(bytes.length))]);
}

export async function start(t, { name: id, random, ...options }) {
  const [line, ledger] = [await startLine(t, options), ledgerInMemory()];
  async function run({ tag, ms, fails }, call) {
    const counter = ledger.note(tag, id);
    latestCalls.set(id, call.id);
    if (ms > 0) await delay(ms);
    if (fails) throw new Failure("task_failed", `${tag} failed as asked`);
    return { tag, counter };
  }
  const bounds = { x: 0, y: 0, width: 9, height: 9 };
  const nodes = [
    { ref: "@chaos.0", bounds },
    { ref: "@chaos.1", parent: 0, name: "note", bounds },
  ];
  const snapshot = { version: "1", frame: { width: 9, height: 9, scale: 1, nodes } };
  const methods = {
    "ui.targets": () => ({ live: [{ id: "live:chaos.0", name: "Canvases" }] }),
    "ui.view": () => ({ frames: [snapshot.frame] }),
    "ui.watch": () => snapshot,
    async "ui.input"({ input }, call) {
      if (random.chance(0.1)) return { notReady: { code: "covered", message: "covered for now" }, snapshot };
      await run({ tag: input.text.slice(0, -1), ms: random.chance(0.1) ? random.below(30) : 0 }, call);
      return { snapshot };
    },
  };
  const inputSchema = { type: "object", properties: {}, additionalProperties: true };
  const joining = { url: line.url, token: line.token, id, name: "Clone", record: false };
  const engine = await connectEngine({ ...joining, methods, tasks: { bump: { run, custom: true, inputSchema } } });

  let away = false;
  let stopped = false;
  t.after(() => (stopped = true));
  (async () => {
    while (!stopped) {
      await engine.closed;
      await delay(50);
      if (!away && !stopped) await engine.dial().catch(() => engine.cut());
    }
  })();

  const absence = (leave) => async (ms) => {
    away = true;
    leave();
    await delay(ms);
    away = false;
  };
  function forget() {
    engine.cut();
    // Or the dead process would read on, and note calls in its successor's journal.
    engine.socket.removeAllListeners("message");
    engine.session = randomUUID();
    engine.journal.clear();
  }
  function quit() {
    engine.send({ type: "goodbye" });
    forget();
  }
  const faults = {
    ...line.faults,
    reloads: absence(engine.reload),
    vanishes: absence(engine.cut),
    crashes: absence(forget),
    quits: absence(quit),
    async "stops reading"(ms) {
      const { socket } = engine;
      socket.pause();
      await delay(ms);
      socket.resume();
    },
    "sends garbage"() {
      for (let sent = 0; sent < 30; sent++) {
        const strangers = [...latestCalls].filter(([other]) => other !== id).map(([, call]) => call);
        engine.sendRaw(garbage(random, random.pick(strangers) ?? "none"));
      }
    },
    floods() {
      for (let sent = 0; sent < 1000; sent++) engine.send({ type: "update", filesChanged: true });
    },
  };
  return { id, changes: ["bump", "type"], faults, runs: ledger.runs, log: () => "" };
}
