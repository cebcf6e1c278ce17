// Child processes for tests: started, read and always ended.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as delay } from "node:timers/promises";

export const repository = resolve(import.meta.dirname, "../../..");
export const sampleProject = join(repository, "test-projects/6000.3");
export const binary = resolve(
  process.env.UIHUB_BIN ?? join(repository, "target/debug", process.platform === "win32" ? "uihub.exe" : "uihub"),
);

/** Generous, since it only bounds a test that is already failing. */
export const PATIENCE_MS = 60_000;

const children = new Set();
const folders = [];
process.on("exit", () => {
  for (const child of children) child.kill("SIGKILL");
  // Windows keeps a folder for as long as a hub that a bridge started is still in it.
  for (const folder of folders) rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
});

/** A folder that is removed when the test file ends. */
export function temporaryFolder() {
  folders.push(mkdtempSync(join(tmpdir(), "uihub-test-")));
  return folders.at(-1);
}

/** The environment without the developer's own uihub settings, but for those that say where the tests' tools are. */
export function cleanEnvironment(extra = {}) {
  const settings = /^UIHUB_(?!(TOOLCHAIN|BIN|GODOT|FLUTTER|DEBIAN_MIRROR)$)/;
  return { ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !settings.test(name))), ...extra };
}

/** Asks again and again until `check` gives something truthy, and returns that. */
export async function until(check, what = check.toString()) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const value = await check();
    if (value) return value;
    if (Date.now() > deadline) throw new Error(`gave up waiting for ${what}`);
    await delay(20);
  }
}

/** Hands on whole lines, so that no pattern matches half of one. The last needs no line break. */
function readLines(stream, take) {
  let unfinished = "";
  stream.setEncoding("utf8").on("data", (text) => {
    const end = text.lastIndexOf("\n") + 1;
    if (end > 0) take(unfinished + text.slice(0, end));
    unfinished = end > 0 ? text.slice(end) : unfinished + text;
  });
  stream.on("end", () => take(unfinished));
}

/**
 * Starts a program and collects its output in `stdout` and `stderr`. While it runs, they are sure to hold only what
 * `printed` has matched, and what came before that in the same stream.
 */
export function start(command, args, { env, cwd } = {}) {
  const child = spawn(command, args, { env: cleanEnvironment(env), cwd });
  children.add(child);
  let ended = false;
  const running = {
    child,
    stdout: "",
    stderr: "",
    /** Resolves to the exit code, or the signal's name. */
    exited: once(child, "close").then(([code, signal]) => {
      children.delete(child);
      ended = true;
      return code ?? signal;
    }),
    /** Waits for output that matches, and returns the match. */
    printed: (pattern, stream = "stdout") =>
      until(() => {
        const match = pattern.exec(running[stream]);
        if (!match && ended) throw new Error(`${command} ended before printing ${pattern}:\n${running.stderr}`);
        return match;
      }, `${command} to print ${pattern}`),
    stop(signal = "SIGTERM") {
      child.kill(signal);
      return running.exited;
    },
  };
  child.stdin.on("error", () => {});
  for (const stream of ["stdout", "stderr"]) readLines(child[stream], (text) => (running[stream] += text));
  return running;
}

/** Runs a program to its end. */
export async function run(command, args, { input = "", ...options } = {}) {
  const running = start(command, args, options);
  running.child.stdin.end(input);
  const code = await running.exited;
  return { code, stdout: running.stdout, stderr: running.stderr };
}
