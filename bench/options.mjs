import { parseArgs } from "node:util";

/** Reads `--kebab-case NUMBER` and switches from the command line, over the defaults. */
export function readOptions(defaults) {
  const flag = (name) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  const types = Object.entries(defaults).map(([name, value]) => [
    flag(name),
    { type: typeof value === "boolean" ? "boolean" : "string" },
  ]);
  const { values } = parseArgs({ options: Object.fromEntries(types) });
  const read = ([name, value]) => {
    const given = values[flag(name)] ?? value;
    if (typeof value === "number" && !(Number(given) >= 0)) throw new Error(`--${flag(name)} takes a number`);
    return [name, typeof value === "number" ? Number(given) : given];
  };
  return Object.fromEntries(Object.entries(defaults).map(read));
}

/** Runs `body` with the `after` of a test's context, which the end-to-end helpers expect. */
export async function withCleanUp(body) {
  const closers = [];
  try {
    return await body({ after: (close) => closers.push(close) });
  } finally {
    for (const close of closers.reverse()) await close();
  }
}
