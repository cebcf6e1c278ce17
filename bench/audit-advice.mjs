// Applies each distinct finding's edits to a copy of the corpus's files, and audits again.
// With --pictures it also saves each marked picture, by which to judge whether the findings are real.
//
//   node bench/audit-advice.mjs --corpus FOLDER [--pictures FOLDER] [--only PART_OF_A_PATH] [--verbose]
import { mkdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { VISUAL_RULES, identity, openCorpus, row, share } from "./audit/corpus.mjs";
import { readOptions, withCleanUp } from "./options.mjs";

const GOAL = 0.9;
const { corpus, pictures, only, verbose } = readOptions({ corpus: "", pictures: "", only: "", verbose: false });

/** Advice without edits counts as advice that did not work. */
async function follow({ files, target, audit }, finding, before) {
  if (!finding.edits) return { isRemoved: false, isClean: false };
  finding.edits.forEach((edit) => files.apply(edit, target));
  const after = (await audit({ tryFixes: false })).map(identity);
  files.restore();
  const isRemoved = !after.includes(identity(finding));
  return { isRemoved, isClean: isRemoved && after.every((found) => before.includes(found)) };
}

async function savePicture({ call, target }, number) {
  const { images } = await call("ui_audit", { picture: true, tryFixes: false, background: "theme" });
  mkdirSync(pictures, { recursive: true });
  images.forEach((png, tile) => writeFileSync(join(pictures, `${number}-${basename(target)}-${tile}.png`), png));
}

const results = new Map();
await withCleanUp(async (t) => {
  for (const [number, screen] of (await openCorpus(t, corpus)).entries()) {
    if (!`${screen.project}/${screen.target}`.includes(only)) continue;
    const findings = await screen.audit();
    const key = (finding) => screen.project + identity(finding);
    const fresh = findings.filter((finding) => VISUAL_RULES.includes(finding.rule) && !results.has(key(finding)));
    if (pictures && fresh.length > 0) await savePicture(screen, number);
    for (const finding of fresh) {
      const result = await follow(screen, finding, findings.map(identity));
      results.set(key(finding), { rule: finding.rule, ...result });
      if (!verbose && result.isRemoved) continue;
      const outcome = result.isClean ? "removed" : result.isRemoved ? "traded" : "REMAINS";
      const place = `${number} ${basename(screen.target)} #${finding.number} ${basename(finding.file ?? "")}`;
      console.log(`${outcome} ${place}:${finding.line} ${finding.rule}: ${finding.message}\n    ${finding.fix}`);
    }
  }
});

const all = [...results.values()];
const count = (some, field) => some.filter((result) => result[field]).length;
const line = (name, some) =>
  row(name, some.length, share(count(some, "isRemoved"), some.length), share(count(some, "isClean"), some.length));
row("rule", "findings", "removed", "with no new finding");
row("---", "---", "---", "---");
for (const rule of VISUAL_RULES) {
  line(
    `\`${rule}\``,
    all.filter((result) => result.rule === rule),
  );
}
line("**all**", all);
process.exitCode = count(all, "isRemoved") >= GOAL * all.length ? 0 : 1;
