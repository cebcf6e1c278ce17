// Flutter's headless engine.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { flutterApp, startFlutter } from "../../../tests/e2e/support/flutter.mjs";
import { ledgerInFile } from "../ledger.mjs";
import { startLine } from "../line.mjs";
import { idOf, keepRunning } from "../program.mjs";

const file = join(import.meta.dirname, "../apps/counter.dart");

export const install = () => execFileSync(flutterApp, ["--compile-only", file]);

export async function start(t, { name, ...options }) {
  const [line, ledger] = [await startLine(t, options), ledgerInFile()];
  const env = { ...line.env, ...ledger.env, UIHUB_NAME: name };
  const program = await keepRunning(() => startFlutter({ t, file, env }));
  const id = await idOf(options.hub, name);

  const faults = {
    ...line.faults,
    ...program.faults,
    "blocks its main thread": (ms) => program.process().ask(`block ${ms}`),
  };
  return { id, changes: ["bump", "type"], faults, runs: () => ledger.runs(id), log: program.log };
}
