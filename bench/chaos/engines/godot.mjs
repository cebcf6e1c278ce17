// Real Godot, with no display.
import { execFileSync } from "node:child_process";
import { existsSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { copyProject, godot, startGodot } from "../../../tests/e2e/support/godot.mjs";
import { until } from "../../../tests/e2e/support/process.mjs";
import { ledgerInFile } from "../ledger.mjs";
import { startLine } from "../line.mjs";
import { idOf, keepRunning } from "../program.mjs";

export const install = () => execFileSync(godot, ["--version"]);

export async function start(t, { name, ...options }) {
  const [line, ledger, path] = [await startLine(t, options), ledgerInFile(), copyProject("bench/chaos/apps/godot")];
  // The project's id depends on its data folder.
  const env = { ...line.env, ...ledger.env, UIHUB_NAME: name, XDG_DATA_HOME: join(path, ".data") };
  const program = await keepRunning(() => startGodot({ t, path, env }));
  const id = await idOf(options.hub, name);

  function order(text) {
    const file = join(path, "order");
    writeFileSync(`${file}.new`, text);
    renameSync(`${file}.new`, file);
    return until(() => !existsSync(file), `the game to ${text}`);
  }
  const faults = {
    ...line.faults,
    ...program.faults,
    "blocks its main thread": (ms) => order(`block ${ms}`),
    quits: program.restart((game) => order("quit").then(() => game.exited)),
  };
  return { id, changes: ["bump", "type"], faults, runs: () => ledger.runs(id), log: program.log };
}
