// The headless engine. It changes only the document that it holds for one call, so its ledger is what it says of that
// document, overheard ahead of the line's faults.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { binary, start as startProcess, temporaryFolder } from "../../../tests/e2e/support/process.mjs";
import { ledgerInMemory } from "../ledger.mjs";
import { startLine } from "../line.mjs";
import { idOf, keepRunning } from "../program.mjs";

export async function start(t, { name, ...options }) {
  const folder = join(temporaryFolder(), name);
  cpSync(join(import.meta.dirname, "../apps/headless"), folder, { recursive: true });

  const ledger = ledgerInMemory();
  /** How often each call is known to have typed. A reply may come again from the journal. */
  const typings = new Map();
  function overhear({ id: call, value }) {
    if (!value?.snapshot || value.notReady) return;
    const text = value.snapshot.frame.nodes.find((node) => node.name === "note").value ?? "";
    const tags = text.split(";").slice(0, -1);
    const times = tags.filter((tag) => tag === tags.at(-1)).length;
    for (let known = typings.get(call) ?? 0; known < times; typings.set(call, ++known)) ledger.note(tags.at(-1), id);
  }

  const line = await startLine(t, { ...options, overhear });
  const program = await keepRunning(() => {
    const env = { ...line.env, UIHUB_STATE_DIR: temporaryFolder() };
    const engine = startProcess(binary, ["headless", folder], { env });
    t.after(() => engine.stop());
    return engine;
  });
  const id = await idOf(options.hub, name);

  const faults = { ...line.faults, ...program.faults, quits: program.restart((engine) => engine.stop()) };
  return { id, target: "Counter.uxml", changes: ["append"], faults, runs: ledger.runs, log: program.log };
}
