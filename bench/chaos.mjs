// Makes calls while engines, links, agents and the hub itself fail, then checks that no promise was broken.
// Usage: cargo build && node bench/chaos.mjs [--seconds N] [--seed N] [--engines web,godot] [--sabotage] ...
// It needs a debug build, which alone lets it shorten the hub's deadlines.
import { execFileSync, spawnSync } from "node:child_process";
import { readlinkSync } from "node:fs";
import { installEngines, runChaos } from "./chaos/run.mjs";
import { readOptions, withCleanUp } from "./options.mjs";

const options = readOptions({
  seed: 1,
  /** The run goes on past this until every engine has had every fault, and has given `leastResults`. */
  seconds: 300,
  leastResults: 10,
  /** The longest wait for that, and then for the engines to recover. */
  overtimeSeconds: 600,
  /** One of each kind that is named here. The kinds are the files in chaos/engines/. */
  engines: "scripted,scripted,mono,headless,web,godot,flutter,appium",
  agentsEach: 4,
  /** The mean rest between one engine's faults. */
  faultEveryMs: 2500,
  killEveryMs: 20_000,
  /** Of all packets, agents' and engines' alike. It needs Linux, nftables and the right to make a network namespace. */
  lossPercent: 1,
  /** Plants lies in every link, in place of the faults. The run passes if the checker finds each on every engine. */
  sabotage: false,
});

/** Runs this script again, in a new network namespace where the system allows one. */
function rerunInNamespace() {
  const unshare = ["--net", ...(process.getuid?.() === 0 ? [] : ["--map-root-user"])];
  if (spawnSync("unshare", [...unshare, "nft", "list", "tables"]).status !== 0) return;
  const env = { ...process.env, CHAOS_LEFT_NAMESPACE: namespace() };
  process.exit(spawnSync("unshare", [...unshare, ...process.argv], { env, stdio: "inherit" }).status ?? 1);
}

function namespace() {
  return readlinkSync("/proc/self/ns/net");
}

/** Returns a function that says how many packets have been lost. */
function losePackets(percent) {
  const left = process.env.CHAOS_LEFT_NAMESPACE;
  if (percent > 0 && !left) rerunInNamespace();
  if (!left || left === namespace()) return () => "none: no loss was asked for, or no namespace could be made";
  // Ethernet's packet size, since loopback's own would carry a whole message in one.
  execFileSync("ip", ["link", "set", "lo", "up", "mtu", "1500"]);
  const rule = `numgen random mod 10000 < ${Math.round(percent * 100)} counter drop`;
  execFileSync("nft", [`table inet chaos { chain lossy { type filter hook input priority 0; ${rule}; }; }`]);
  return () => Number(/packets (\d+)/.exec(execFileSync("nft", ["list", "table", "inet", "chaos"]))[1]);
}

// First, since the namespace has no network.
if (!process.env.CHAOS_LEFT_NAMESPACE) await installEngines(options);
const packetsLost = losePackets(options.lossPercent);
const { violations, gaps, ...figures } = await withCleanUp((t) => runChaos(t, options));
console.log(JSON.stringify({ options, ...figures, packetsLost: packetsLost() }, null, 2));

const kinds = Map.groupBy(options.sabotage ? [] : violations, ({ engine, rule }) => `${engine} ${rule}`);
for (const violation of kinds.values().flatMap((alike) => alike.slice(0, 3))) console.error(JSON.stringify(violation));
for (const gap of gaps) console.error(gap);
process.exitCode = kinds.size > 0 || gaps.length > 0 ? 1 : 0;
