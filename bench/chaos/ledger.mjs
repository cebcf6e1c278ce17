// What an engine really did, noted with no help from the hub.
//
// Each app in apps/ has the task `bump`, which notes its `tag`, waits for `ms`, and then fails if `fails` is set, or else
// returns the tag and the entry's counter. Its text field `#note` notes a tag that is typed with a semicolon after it.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { temporaryFolder } from "../../tests/e2e/support/process.mjs";

/** For what this process sees itself. `note` returns the entry's counter. */
export function ledgerInMemory() {
  const runs = [];
  return {
    note: (tag, project) => runs.push({ tag, project, counter: runs.length, time: Date.now() }) - 1,
    runs: () => runs,
  };
}

/** It outlasts a killed app, which adds a line `TAG COUNTER TIME` to the file that `env` names. */
export function ledgerInFile() {
  const file = join(temporaryFolder(), "ledger");
  writeFileSync(file, "");
  function runs(project) {
    const lines = readFileSync(file, "utf8").matchAll(/^(.*) (\d+) (\d+)$/gm);
    return Array.from(lines, ([, tag, counter, time]) => ({ tag, project, counter: +counter, time: +time }));
  }
  return { env: { CHAOS_LEDGER: file }, runs };
}
