// One chaos run: a hub, engines, agents and faults, until the time is up and every engine has been tried.
import { setTimeout as delay } from "node:timers/promises";
import { startHub } from "../../tests/e2e/support/hub.mjs";
import { randomStream } from "../random.mjs";
import { startAgent, STYLES } from "./agents.mjs";
import { check } from "./checker.mjs";
import { alarmsIn } from "./program.mjs";
import { gapsIn, hasResult, summarise, unrecovered } from "./report.mjs";

/** Short, so that faults of a second or two fall on both sides of each. */
const DEADLINES = {
  UIHUB_PING_INTERVAL_MS: "500",
  UIHUB_SILENCE_MS: "1500",
  UIHUB_DROP_GRACE_MS: "1000",
  UIHUB_RELOAD_GRACE_MS: "1500",
  UIHUB_START_WITHIN_MS: "700",
  UIHUB_JOB_AFTER_MS: "500",
};
const LONG_FAULT_MS = 2500;
const SHORT_FAULT_MS = 200;
const RESULTS_BETWEEN_FAULTS = 2;

/**
 * A kind exports `start`, and `install` if it needs the network. An engine has its project's `id`, the `target` and
 * `changes` of its steps, `faults` by name, `runs()` from its ledger, and its `log()`.
 */
const load = (kind) => import(`./engines/${kind}.mjs`);

export async function installEngines({ engines }) {
  for (const kind of new Set(engines.split(","))) (await load(kind)).install?.();
}

/**
 * The options are those of `bench/chaos.mjs`. `t.after` is given what must be closed. The seed fixes each agent's
 * and each engine's choices, but not how they interleave.
 */
export async function runChaos(t, options) {
  const { seed, seconds, faultEveryMs, killEveryMs, sabotage } = options;
  const hub = await startHub({ t, env: sabotage ? {} : DEADLINES });
  const engines = [];
  for (const [number, kind] of options.engines.split(",").entries()) {
    const name = `${kind}-${number}`;
    const engine = await (
      await load(kind)
    ).start(t, { name, hub, sabotage, random: randomStream(seed, `${name} own`) });
    engines.push(Object.assign(engine, { name, suffered: [], results: 0 }));
  }
  const styles = randomStream(seed, "styles").rounds(STYLES);
  const homes = engines.flatMap((engine) =>
    Array(Math.min(options.agentsEach, engine.mostAgents ?? Infinity)).fill(engine),
  );
  const agents = homes.map((home, index) => {
    const [number, style] = [index + 1, styles.next().value];
    return startAgent({ number, hub, home, engines, style, random: randomStream(seed, `agent ${number}`) });
  });
  t.after(() => agents.forEach((agent) => agent.close()));

  const [calls, outages, hubLogs] = [[], [], []];
  const [storm, work] = [new AbortController(), new AbortController()];
  const rest = (ms) => delay(ms, true, { signal: storm.signal }).catch(() => false);

  async function keepCalling(agent) {
    while (!work.signal.aborted) {
      const call = await agent.call();
      if (!call) continue;
      calls.push(call);
      if (hasResult(call)) engines.find(({ name }) => name === call.engine).results++;
    }
  }
  /** Resolves once each has given more results, so that faults meet engines at work however slow the machine is. */
  async function recovery(some) {
    const before = some.map(({ results }) => results);
    const isBehind = ({ results }, index) => results < before[index] + RESULTS_BETWEEN_FAULTS;
    while (some.some(isBehind) && (await rest(50)));
  }
  async function torment(engine) {
    const random = randomStream(seed, engine.name);
    for (const name of random.rounds(Object.keys(engine.faults))) {
      // A link may also fail while its engine is still on its way back.
      if (random.chance(0.6) || !name.startsWith("link")) await recovery([engine]);
      if (!(await rest(random.below(2 * faultEveryMs)))) return;
      engine.suffered.push(name);
      await engine.faults[name](random.below(random.chance(0.25) ? LONG_FAULT_MS : SHORT_FAULT_MS));
    }
  }
  async function killHub() {
    const random = randomStream(seed, "hub");
    while (await rest(killEveryMs / 2 + random.below(killEveryMs))) {
      const [from, { process: killed }] = [Date.now(), hub];
      await hub.restart("SIGKILL");
      outages.push({ from, to: Date.now() });
      hubLogs.push(killed.stderr);
      await recovery(engines);
    }
  }
  function judge() {
    const runs = engines.flatMap(({ name, runs }) => runs().map((run) => ({ ...run, engine: name })));
    return check({ calls, runs, outages });
  }
  /** Gives what `list` still lists at the end. */
  async function waitOut(list) {
    for (
      const end = Date.now() + options.overtimeSeconds * 1000;
      list().length > 0 && Date.now() < end && !work.signal.aborted;
    )
      await delay(250);
    return list();
  }

  const started = Date.now();
  const faults = Promise.all(sabotage ? [] : [...engines.map(torment), killHub()]);
  async function conduct() {
    await rest(sabotage ? 0 : seconds * 1000);
    const gaps = await waitOut(() => gapsIn({ engines, calls, outages, judge }, options));
    storm.abort();
    await faults;
    const calm = Date.now();
    const lost = await waitOut(() => unrecovered(engines, calls, calm));
    work.abort();
    return { gaps, lost };
  }
  const [{ gaps, lost }] = await Promise.all([conduct(), faults, ...agents.map(keepCalling)]).finally(() => {
    storm.abort();
    work.abort();
  });
  const elapsed = Math.round((Date.now() - started) / 1000);

  // Whatever is still queued gets its chance to run, and so to break a promise.
  await delay(Number(DEADLINES.UIHUB_SILENCE_MS));
  const logs = [{ name: "hub", log: () => [...hubLogs, hub.process.stderr].join("\n") }, ...engines];
  const violations = [
    ...judge(),
    ...lost.map(({ name, log }) => ({ rule: "did not recover", engine: name, log: log().slice(-1000) })),
    ...logs.flatMap(({ name, log }) => alarmsIn(log()).map((log) => ({ rule: "logged a crash", engine: name, log }))),
  ];
  return { seconds: elapsed, ...summarise({ engines, calls, outages, violations }), violations, gaps };
}
