// The Unity package's own Core, on the Mono host.
import { join } from "node:path";
import { startMonoHost } from "../../../tests/e2e/support/mono.mjs";
import { ledgerInFile } from "../ledger.mjs";
import { startLine } from "../line.mjs";
import { keepRunning } from "../program.mjs";

export async function start(t, { name: id, ...options }) {
  const [line, ledger] = [await startLine(t, options), ledgerInFile()];
  const files = [join(import.meta.dirname, "../apps/Counter.cs")];
  let host;
  const program = await keepRunning(async () => {
    host = await startMonoHost(t, {
      files,
      args: ["--id", id, "--name", "Clone"],
      env: { ...line.env, ...ledger.env },
    });
    return host.process;
  });
  await host.link("connected");

  const faults = {
    ...line.faults,
    ...program.faults,
    reloads: (ms) => host.expect(`reload ${ms}`, /^loaded/m),
    "blocks its main thread": (ms) => host.command(`block ${ms}`),
  };
  const runs = () => ledger.runs(id);
  return { id, target: "Canvases", changes: ["bump", "type"], faults, runs, log: program.log };
}
