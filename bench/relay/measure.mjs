// Starts each server in turn, loads it, and prints the comparison. Run it through bench/speed.
import { readFileSync } from "node:fs";
import { cpus, loadavg, networkInterfaces } from "node:os";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { start, temporaryFolder } from "../../e2e/support/process.mjs";
import { connect } from "./client.mjs";
import { PORT, SERVERS, payloads } from "./servers.mjs";

const ROUNDS = Number(process.env.ROUNDS ?? 3);
const START_WITHIN_MS = 60_000;
const TICK_MS = 10;
const load = payloads();

if (Object.keys(networkInterfaces()).some((name) => name !== "lo")) throw new Error("run this through bench/speed");

function cpuMs(pid) {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ").slice(11, 13);
  return (Number(user) + Number(system)) * TICK_MS;
}
const memoryMiB = (pid) => Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) / 1024;
const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];

async function launch(server) {
  const home = temporaryFolder();
  const [command, args] = server.command(home);
  const started = performance.now();
  const running = start(command, args.map(String), { cwd: home, env: server.environment?.(home) });
  // The peer logs every payload.
  for (const stream of [running.child.stdout, running.child.stderr]) stream.removeAllListeners("data").resume();
  for (;;) {
    try {
      const address = { url: `http://127.0.0.1:${PORT}/mcp`, headers: server.headers?.(home) };
      const client = await connect(address);
      await client.rpc("tools/list");
      client.close();
      return { ...running, home, address, pid: running.child.pid, startMs: performance.now() - started };
    } catch (error) {
      if (!["ECONNREFUSED", "ENOENT"].includes(error.code) || performance.now() - started > START_WITHIN_MS)
        throw error;
      await delay(1);
    }
  }
}

/** A closed loop, for a fixed time after a warm-up, so that every server gets the same. */
async function drive({ address, pid }, call, { clients = 1, sessions = true, seconds = 3, atLeastBytes = 0 } = {}) {
  const connected = await Promise.all(Array.from({ length: clients }, () => connect(address, { sessions })));
  async function callFor(ms) {
    const times = [];
    const end = performance.now() + ms;
    const loop = async (client) => {
      do {
        const { ms, body } = await client.call(call);
        if (body.length < atLeastBytes) throw new Error(`only ${body.length} bytes of the payload arrived`);
        times.push(ms);
      } while (performance.now() < end);
    };
    await Promise.all(connected.map(loop));
    return times;
  }
  await callFor(500);
  const before = cpuMs(pid);
  const times = await callFor(seconds * 1000);
  const cpu = (cpuMs(pid) - before) / times.length;
  for (const client of connected) client.close();
  return { cpu, p50: percentile(times, 0.5), p99: percentile(times, 0.99) };
}

async function measure(name) {
  const server = SERVERS[name];
  const { calls } = server;
  const running = await launch(server);
  await delay(1000);
  const figures = { start: running.startMs, idle: memoryMiB(running.pid) };
  const engine = await server.engine?.(running.home, 0, load);
  figures.sessions = (await drive(running, calls.trivial, { clients: 32 })).cpu;
  if (name !== "peer") figures.stateless = (await drive(running, calls.trivial, { clients: 32, sessions: false })).cpu;
  const { p50, p99 } = await drive(running, calls.trivial);
  Object.assign(figures, { p50, p99 });
  if (engine) {
    figures.nodes = (await drive(running, calls.nodes, { atLeastBytes: load.nodes.length })).cpu;
    figures.picture = (await drive(running, calls.picture, { atLeastBytes: 4e6 })).cpu;
  }
  await running.stop("SIGKILL");
  return engine ? { ...figures, ...(await measureCrowd(name)) } : figures;
}

/** On a fresh server, so that its memory holds nothing from the payloads. */
async function measureCrowd(name) {
  const server = SERVERS[name];
  const running = await launch(server);
  await server.engine(running.home, 0, load);
  const alone = await drive(running, server.calls.named);
  const others = (name === "peer" ? 1000 : 5000) - 1;
  const idle = start(process.execPath, [
    join(import.meta.dirname, "idle-engines.mjs"),
    name,
    running.home,
    String(others),
  ]);
  await idle.printed(/joined/);
  const crowded = await drive(running, server.calls.named, { seconds: 6 });
  const crowdMemory = memoryMiB(running.pid);
  await Promise.all([running.stop("SIGKILL"), idle.stop("SIGKILL")]);
  return { crowdMemory, crowdP50: crowded.p50, crowdRatio: crowded.p50 / alone.p50 };
}

const names = (process.env.SERVERS ?? "uihub,floor,peer").split(",");
const rounds = Object.fromEntries(names.map((name) => [name, []]));
const loadBefore = loadavg()[0];
for (let round = 1; round <= ROUNDS; round++) {
  for (const name of names) {
    console.error(`round ${round} of ${ROUNDS}: ${name}`);
    rounds[name].push(await measure(name));
  }
}

const median = (name, figure) =>
  percentile(
    (rounds[name] ?? []).map((figures) => figures[figure]),
    0.5,
  );
const show = (value) => (value === undefined || Number.isNaN(value) ? "" : String(Number(value.toPrecision(3))));
console.log(`${cpus().length} x ${cpus()[0].model}; load ${loadBefore} before; median of ${ROUNDS} rounds\n`);
console.log("| measure | uihub | peer | peer / uihub | rmcp alone | uihub / rmcp |\n|---|---|---|---|---|---|");
for (const [label, figure, peerFigure = figure] of [
  ["CPU per call, 32 clients with sessions (ms)", "sessions"],
  ["CPU per call, 32 clients without sessions (ms)", "stateless", "sessions"],
  ["Latency, one client, p50 (ms)", "p50"],
  ["Latency, one client, p99 (ms)", "p99"],
  ["CPU for a 3,000-node reply (ms)", "nodes"],
  ["CPU for a 4 MB picture (ms)", "picture"],
  ["Start to first tool list (ms)", "start"],
  ["Idle memory (MiB)", "idle"],
  ["Memory with 5,000 Editors; the peer with 1,000 (MiB)", "crowdMemory"],
  ["Latency then, p50, project named per call (ms)", "crowdP50"],
  ["The same, as a multiple of that with one Editor", "crowdRatio"],
]) {
  const [ours, theirs, floor] = [median("uihub", figure), median("peer", peerFigure), median("floor", figure)];
  console.log(`| ${label} | ${[ours, theirs, theirs / ours, floor, ours / floor].map(show).join(" | ")} |`);
}
