// Copies the manual's guides into the server's crate, which offers them as MCP prompts and must build by itself.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";

const from = new URL("../docs/guides/", import.meta.url);
const to = new URL("../crates/endpoints/assets/guides/", import.meta.url);

rmSync(to, { recursive: true, force: true });
mkdirSync(to);
for (const name of readdirSync(from)) {
  // A link to another page leads nowhere from a chat, so only its words are kept.
  const text = readFileSync(new URL(name, from), "utf8").replace(/\[([^[\]]*)\]\([^)]*\)/g, "$1");
  writeFileSync(new URL(name, to), text);
}
