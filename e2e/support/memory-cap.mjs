// Hubs that the system holds to an amount of memory.
import { execFileSync } from "node:child_process";
import { startHub } from "./hub.mjs";

/** A reason to skip a test, or false. */
export const noCap = process.platform !== "linux" && "prlimit is for Linux";

/** Bounds the heap, thread stacks and every other private mapping. A hub that asks for more dies. */
export function cap(hub, bytes) {
  execFileSync("prlimit", [`--pid=${hub.process.child.pid}`, `--data=${bytes}`, "--core=0"]);
}

/** Held to 1 GiB, where the system can do that. */
export async function startCappedHub(options) {
  // Otherwise the allocator maps 1 GiB at the start, which fills the cap and is then used without asking.
  const hub = await startHub({ ...options, env: { ...options?.env, MIMALLOC_ARENA_EAGER_COMMIT: "0" } });
  if (!noCap) cap(hub, 2 ** 30);
  return hub;
}
