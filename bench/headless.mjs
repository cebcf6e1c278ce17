// Times the headless engine through a real hub and MCP client:
// an edit followed by a 1280x720 capture, beside Chromium doing the same for an equivalent page,
// and how time and memory grow with the number of elements.
//
//   cargo build --release && UIHUB_BIN=target/release/uihub node bench/headless.mjs [--rounds 30]
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launchBrowser } from "../tests/e2e/support/browser.mjs";
import { repository, startHub, temporaryFolder } from "../tests/e2e/support/hub.mjs";
import { peakMiB } from "./memory.mjs";
import { readOptions } from "./options.mjs";
import { percentile } from "./statistics.mjs";

const VIEWPORT = { width: 1280, height: 720 };
const TARGET_SPEED_UP = 5;
const WARM_UP_ROUNDS = 3;
/** How many rounds may go without a picture before the measurement fails. */
const SPARE_ROUNDS = 3;
const ELEMENTS_PER_CARD = 5;
/** Enough cards to fill the viewport. */
const SCREEN_ELEMENTS = 300;
const SIZES = [1000, 2500, 5000, 10_000];

const { rounds } = readOptions({ rounds: 30 });

/** Valid as both USS and CSS. Each round has its own accent, so no capture can be a stale one. */
const sheet = (round) => `
.page { flex-direction: row; flex-wrap: wrap; flex-shrink: 0; padding: 4px; background-color: #11131c; }
.card { flex-direction: row; align-items: center; width: 204px; height: 62px; margin: 4px; padding: 8px;
  border-width: 1px; border-color: #2e3347; border-radius: 8px; background-color: #1b1e2b; }
.badge { width: 40px; height: 40px; margin-right: 8px; border-radius: 20px; background-color: rgb(255, ${round % 256}, 84); }
.lines { flex-grow: 1; }
.name { margin: 0; padding: 0; font-size: 15px; color: #eef0f7; }
.note { margin: 0; padding: 0; font-size: 12px; color: #a3a9bf; }`;

function cards(elements, box, label) {
  const card = (_, index) =>
    box(
      "card",
      box("badge", "") + box("lines", label("name", `Item ${index}`) + label("note", `Worth ${index * 37} gold`)),
    );
  return box("page", Array.from({ length: elements / ELEMENTS_PER_CARD }, card).join("\n"));
}

function uxml(elements) {
  const box = (name, children) => `<VisualElement class="${name}">${children}</VisualElement>`;
  const label = (name, text) => `<Label class="${name}" text="${text}"/>`;
  return `<UXML xmlns="UnityEngine.UIElements"><Style src="Cards.uss"/>${cards(elements, box, label)}</UXML>`;
}

function html(elements) {
  const box = (name, children) => `<div class="${name}">${children}</div>`;
  const font = pathToFileURL(join(repository, "engines/headless/fonts/Inter-Regular.ttf"));
  return `<!doctype html><style>
    @font-face { font-family: Bundled; src: url("${font}"); }
    body { margin: 0; font-family: Bundled; overflow: hidden; }
    div { display: flex; flex-direction: column; box-sizing: border-box; border: 0 solid; }
  </style><link rel="stylesheet" href="Cards.css">${cards(elements, box, box)}`;
}

/**
 * The median and 95th percentile, in milliseconds, of writing `sheetFile` and then calling `capture`.
 * A round in which that gives no picture is not counted.
 */
async function timeEdits(sheetFile, capture, count) {
  const times = [];
  let previous = Buffer.alloc(0);
  for (let round = 0; times.length < WARM_UP_ROUNDS + count; round++) {
    assert.ok(round - times.length <= SPARE_ROUNDS, "too many rounds gave no picture");
    const start = performance.now();
    writeFileSync(sheetFile, sheet(round));
    const png = await capture();
    if (!png) continue;
    times.push(performance.now() - start);
    assert.deepEqual({ width: png.readUInt32BE(16), height: png.readUInt32BE(20) }, VIEWPORT);
    assert.ok(!png.equals(previous), "the capture does not show the edit");
    previous = png;
  }
  const warm = times.slice(WARM_UP_ROUNDS);
  return { median: percentile(warm, 0.5), p95: percentile(warm, 0.95) };
}

/** Each measurement has a hub of its own, so that peak memory belongs to it alone. */
async function timeHeadless(elements, count) {
  const project = temporaryFolder();
  mkdirSync(join(project, "Assets"));
  writeFileSync(join(project, "Assets/Cards.uxml"), uxml(elements));
  const hub = await startHub({ headless: [project] });
  try {
    const client = await hub.client();
    const capture = async () => {
      const reply = await client.call("ui_screenshot", { target: "Assets/Cards.uxml", ...VIEWPORT });
      assert.ok(!reply.isError, reply.text);
      return reply.images[0];
    };
    const times = await timeEdits(join(project, "Assets/Cards.uss"), capture, count);
    return { ...times, megabytes: process.platform === "linux" ? peakMiB(hub.process.child.pid) : NaN };
  } finally {
    await hub.stop();
  }
}

async function timeChromium(elements, count) {
  const folder = temporaryFolder();
  writeFileSync(join(folder, "Cards.html"), html(elements));
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage({ viewport: VIEWPORT });
    await page.goto(pathToFileURL(join(folder, "Cards.html")).href);
    // Straight through the DevTools protocol with its fast encoder, which is the quickest that Chromium offers.
    const devTools = await page.context().newCDPSession(page);
    const capture = async () => {
      await page.reload();
      // A page that has loaded may have no frame to copy yet. Waiting for one in each round would count against Chromium.
      const skip = (error) => console.error(`Chromium gave no picture, so the round is repeated: ${error.message}`);
      const reply = await devTools.send("Page.captureScreenshot", { optimizeForSpeed: true }).catch(skip);
      return reply && Buffer.from(reply.data, "base64");
    };
    return { ...(await timeEdits(join(folder, "Cards.css"), capture, count)), version: browser.version() };
  } finally {
    await browser.close();
  }
}

const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);

const headless = await timeHeadless(SCREEN_ELEMENTS, rounds);
const chromium = await timeChromium(SCREEN_ELEMENTS, rounds);
const speedUp = chromium.median / headless.median;
console.log(`An edit, then a 1280x720 capture of ${SCREEN_ELEMENTS} elements, over ${rounds} rounds:\n`);
row("engine", "median ms", "p95 ms");
row("---", "---", "---");
row("uihub headless", headless.median.toFixed(1), headless.p95.toFixed(1));
row(`Chromium ${chromium.version}`, chromium.median.toFixed(1), chromium.p95.toFixed(1));
console.log(`\n${speedUp.toFixed(2)} times as fast as Chromium. The target is ${TARGET_SPEED_UP}.\n`);

row("elements", "median ms", "µs per element", "peak MB");
row("---", "---", "---", "---");
for (const elements of SIZES) {
  const { median, megabytes } = await timeHeadless(elements, Math.ceil(rounds / 3));
  row(elements, median.toFixed(1), ((median * 1000) / elements).toFixed(1), megabytes.toFixed(0));
}
process.exitCode = speedUp >= TARGET_SPEED_UP ? 0 : 1;
