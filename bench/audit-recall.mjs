// Plants faults at seeded random places in a copy of the corpus's screens, one at a time. Of those that
// change what a player sees or can click, it counts how many bring a new finding.
//
//   node bench/audit-recall.mjs --corpus FOLDER [--seed 1] [--each 20] [--only RULE] [--pictures FOLDER]
import { mkdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { PNG } from "pngjs";
import { identity, openCorpus, row, share } from "./audit/corpus.mjs";
import { look } from "./audit/eyes.mjs";
import { PLANTS } from "./audit/plants.mjs";
import { readOptions, withCleanUp } from "./options.mjs";
import { randomStream } from "./random.mjs";

const GOAL = 0.95;
/** A rule gives up after this many draws for each fault that it should plant. */
const DRAWS_PER_PLANT = 40;
const options = readOptions({ corpus: "", seed: 1, each: 20, only: "", pictures: "" });

/** One finding may stand for several elements, so their number is part of it. */
const told = (finding) => identity(finding) + finding.count + (finding.message.match(/\d+ more/) ?? "");

const untouched = new Map();
async function asWritten(screen) {
  if (!untouched.has(screen)) untouched.set(screen, { before: await look(screen) });
  return untouched.get(screen);
}

/** The elements that a file declares, and that lie wholly on the screen. */
function places({ nodes }) {
  const { width: screenWidth, height: screenHeight } = nodes[0].bounds;
  return nodes.filter(({ source, flags = [], bounds: { x, y, width, height } }) => {
    const isOnScreen = x >= 0 && y >= 0 && x + width <= screenWidth && y + height <= screenHeight;
    return source?.line && !flags.includes("hidden") && width * height > 0 && isOnScreen;
  });
}

/** Undefined if the fault does not fit the screen. */
async function plantOne(screen, fault, random) {
  const known = await asWritten(screen);
  const { before } = known;
  const fitting = places(before).filter(fault.fits);
  if (fitting.length === 0) return undefined;
  const node = random.pick(fitting);
  known.findings ??= await screen.audit({ tryFixes: false });
  const { file, line } = node.source;
  if (known.findings.some((finding) => finding.file === file && finding.line === line)) return undefined;
  const between = (least, most) => least + ((most - least) * random.below(1000)) / 1000;
  const editElement = (edit) => screen.files.change(file, (text) => edit(text, line));
  const site = { screen, before, node, random, between, editElement };
  await before.picture();
  if (!(await fault.prepare(site))) return undefined;
  try {
    fault.plant(site);
    const after = await look(screen);
    if (!(await fault.isSeen(site, after))) return { isSeen: false };
    const old = new Set(known.findings.map(told));
    const rules = (await screen.audit({ tryFixes: false }))
      .filter((found) => !old.has(told(found)))
      .map(({ rule }) => rule);
    const written = screen.files.read(file).split("\n")[line - 1].trim();
    return {
      isSeen: true,
      rules,
      place: `${basename(screen.target)} ${basename(file)}:${line}`,
      written,
      picture: await after.picture(),
    };
  } finally {
    screen.files.restore();
  }
}

async function measure(screens, rule) {
  const random = randomStream(options.seed, rule);
  const tally = { planted: 0, seen: 0, found: 0, named: 0 };
  const faults = random.rounds(Object.entries(PLANTS[rule]));
  let [name, fault] = faults.next().value;
  for (let draw = 1; tally.seen < options.each && draw <= DRAWS_PER_PLANT * options.each; draw++) {
    const result = await plantOne(random.pick(screens), fault, random);
    tally.planted += Boolean(result);
    if (result?.isSeen) {
      tally.seen++;
      tally.found += result.rules.length > 0;
      tally.named += result.rules.includes(rule);
      if (result.rules.length === 0) reportMiss(`${rule}-${tally.seen}`, name, result);
    }
    if (result?.isSeen || draw % DRAWS_PER_PLANT === 0) [name, fault] = faults.next().value;
  }
  return tally;
}

function reportMiss(id, name, { place, written, picture }) {
  console.error(`missed ${id}, ${name}: ${place}\n    ${written.slice(0, 400)}`);
  if (!options.pictures) return;
  mkdirSync(options.pictures, { recursive: true });
  writeFileSync(join(options.pictures, `${id}.png`), PNG.sync.write(picture));
}

const total = { planted: 0, seen: 0, found: 0, named: 0 };
const line = (name, { planted, seen, found, named }) => row(name, planted, seen, share(found, seen), named);
await withCleanUp(async (t) => {
  const screens = await openCorpus(t, options.corpus);
  row("kind", "planted", "visible", "found", "by that very rule");
  row("---", "---", "---", "---", "---");
  for (const rule of Object.keys(PLANTS).filter((rule) => !options.only || options.only.split(",").includes(rule))) {
    const tally = await measure(screens, rule);
    line(`\`${rule}\``, tally);
    for (const field of Object.keys(total)) total[field] += tally[field];
  }
});
line("**all**", total);
process.exitCode = total.found >= GOAL * total.seen ? 0 : 1;
