// Fails if a Markdown file links to a file or heading of this repository that does not exist.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

const prose = (file) => readFileSync(file, "utf8").replace(/^```.*?^```/gms, "");
const anchor = ([, heading]) =>
  heading
    .toLowerCase()
    .replace(/[^\w\- ]/g, "")
    .replaceAll(" ", "-");
const anchors = (file) => [...prose(file).matchAll(/^#+ (.+)$/gm)].map(anchor);

const pages = execFileSync("git", ["ls-files", "-z", "*.md"], { encoding: "utf8" }).split("\0").filter(Boolean);
for (const page of pages) {
  for (const [link, path, heading] of prose(page).matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)]+))?\)/g)) {
    const file = path ? join(dirname(page), path) : page;
    if (!existsSync(file) || (heading && !anchors(file).includes(heading))) {
      console.error(`${page}: ${link.slice(1)} leads nowhere`);
      process.exitCode = 1;
    }
  }
}
