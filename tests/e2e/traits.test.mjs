// Targets are judged and advised by their traits. The scripted engine's name is one that the hub has never heard.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { launchBrowser } from "./support/browser.mjs";
import { startHub } from "./support/hub.mjs";
import { joinPage } from "./support/web.mjs";

let hub, client;
before(async () => {
  hub = await startHub();
  client = await hub.client();
});
after(() => hub.stop());

/** A screen of 400 by 300. Each node has `at: [x, y, width, height]`, and is a child of the root unless it names a `parent`. */
async function screenOf(traits, children, diagnostics = []) {
  const nodes = [{ at: [0, 0, 400, 300] }, ...children.map((node) => ({ parent: 0, ...node }))].map(
    ({ at: [x, y, width, height], ...node }, index) => ({
      ref: `@abcd.${index}`,
      type: "View",
      bounds: { x, y, width, height },
      ...node,
    }),
  );
  const methods = {
    "ui.targets": () => ({ live: [{ id: "live:abcd.1", name: "Screen", path: "", traits }] }),
    "ui.view": ({ selector }) => ({
      frames: [{ width: 400, height: 300, scale: 1, traits, nodes, matches: selector && [1] }],
      diagnostics,
    }),
  };
  const { id: project } = await hub.engine({ methods, project: { engine: "toaster" } });
  return {
    audit: (args) => client.json("ui_audit", { project, format: "json", ...args }),
    text: async (tool, args) => (await client.call(tool, { project, ...args })).text,
  };
}

const audit = async (...screen) => (await screenOf(...screen)).audit();
const found = ({ findings }) => findings.map(({ rule, name }) => `${rule} ${name}`);
const gaps = ({ notChecked }) => notChecked.map(({ message }) => message).join("\n");
const button = (name, at, more) => ({ name, role: "button", label: name, at, ...more });

test("a control is held to its platform's own size", async () => {
  const buttons = [23, 24, 44, 48].map((side, index) => button(`b${side}`, [index * 60, 0, side, side]));
  const small = async (traits) =>
    (await audit(traits, [...buttons, button("row", [0, 100, 300, 40])])).findings.map(({ name }) => name).sort();
  assert.deepEqual(await small({}), ["b23"]);
  assert.deepEqual(await small({ minTargetSize: 44 }), ["b23", "b24", "row"]);
  assert.deepEqual(await small({ minTargetSize: 48 }), ["b23", "b24", "b44", "row"]);
});

test("a row that a phone's list shows only in part is not taken for a small one", async () => {
  const rows = [48, 30, 22].map((height, at) => button(`row${at}`, [0, [0, 48, 78][at], 400, height], { parent: 1 }));
  const verdict = await audit({ minTargetSize: 48 }, [{ role: "scrollViewport", at: [0, 0, 400, 100] }, ...rows]);
  assert.deepEqual(found(verdict), ["small-target row1"]);
  assert.match(gaps(verdict), /at the edge of a scroll view.*#row2/);
});

test("advice is in the target's dialect, or the engine's own, or neutral", async () => {
  const adviceFor = async (traits) => (await audit(traits, [button("close", [0, 0, 16, 16])])).findings[0];
  assert.match((await adviceFor({ dialect: "css" })).fix, /min-width: 24px/);
  const own = await adviceFor({ advice: { "small-target": "Raise its custom_minimum_size." } });
  assert.deepEqual([own.fix, own.edits], ["Raise its custom_minimum_size.", undefined]);
  for (const traits of [{}, { dialect: "qss" }]) {
    assert.equal((await adviceFor(traits)).fix, "Make it larger, or give it more padding.");
  }
});

test("`states` is suggested only to a target that takes it", async () => {
  const screen = [button("a", [0, 0, 50, 50]), button("b", [60, 0, 50, 50], { undisplayed: true })];
  assert.match(gaps(await audit({ stageable: true }, screen)), /Add {"#b":{"display":true}} to `states`/);
  assert.match(gaps(await audit({}, screen)), /#b, which is not displayed \(1 element\)\. Bring it on the screen/);
});

test("an engine's diagnostic with a rule is one finding of that rule", async () => {
  const message = "A RenderFlex overflowed by 60 pixels on the right.";
  const screen = await screenOf(
    { advice: { overflow: "Wrap a child in Expanded." } },
    [{ name: "row", clips: true, at: [0, 0, 100, 50] }, button("wide", [0, 0, 160, 50], { parent: 1 })],
    [{ severity: "error", rule: "overflow", message, ref: "@abcd.1", file: "lib/shop.dart", line: 40 }],
  );
  const { findings, warnings } = await screen.audit();
  assert.deepEqual(
    findings.map(({ rule, name, file, line, message, fix }) => [rule, name, file, line, message, fix]),
    [["overflow", "row", "lib/shop.dart", 40, message, "Wrap a child in Expanded."]],
  );
  assert.deepEqual(warnings, []);
  assert.ok((await screen.audit({ ignore: { "#row": ["overflow"] } })).passed);
  assert.ok((await screen.audit({ rules: ["syntax"] })).passed);
});

test("a control with no words is a finding only where labels are reported", async () => {
  const row = (index) => [0, index * 40, 200, 40];
  const controls = [
    { name: "bare", role: "button", at: row(0) },
    { name: "typed", role: "textInput", text: "Ada", value: "Ada", at: row(1) },
    { name: "hinted", role: "textInput", text: "Name", value: "", at: row(2) },
    { name: "pictured", role: "button", at: row(3) },
    { role: "image", label: "Close", parent: 4, at: row(3) },
    { name: "setting", role: "control", text: "Sound", at: row(4) },
    { name: "switch", role: "toggle", parent: 6, at: [160, 160, 40, 40] },
  ];
  assert.deepEqual(found(await audit({ labels: true }, controls)), ["missing-label bare", "missing-label typed"]);
  const unlabelled = await screenOf({}, controls);
  assert.deepEqual(found(await unlabelled.audit()), []);
  assert.match(gaps(await unlabelled.audit({ rules: ["missing-label"] })), /whether controls have labels/);
});

test("what an engine does not report brings no finding, and stands beside the verdict", async () => {
  const verdict = await audit({}, [
    { name: "title", text: "Shop", at: [0, 0, 100, 20] },
    { name: "anchor", at: [200, 0, 10, 10] },
    button("badge", [200, 0, 50, 50], { parent: 2 }),
    button("behind", [0, 100, 100, 50]),
    { name: "dialog", at: [0, 80, 300, 200] },
    button("ok", [150, 200, 100, 50], { parent: 5 }),
  ]);
  assert.deepEqual(found(verdict), []);
  for (const gap of [
    /colour the engine does not.*#title/,
    /cut off.*#title/,
    /its parent.*#badge/,
    /dialog.*#behind/,
  ]) {
    assert.match(gaps(verdict), gap);
  }
});

test("an element with more neighbours than a search looks at stands beside the verdict", async () => {
  const crowded = async (count) => {
    const dots = Array.from({ length: count }, () => ({ at: [100, 100, 1, 1] }));
    return gaps(await audit({}, [button("buy", [0, 0, 40, 40]), ...dots]));
  };
  assert.equal(await crowded(256), "");
  assert.match(await crowded(257), /beyond its nearest 256 neighbours each way \(View#buy\)/);
});

test("a huge element is compared with the smaller ones under it, and past 64 of them the verdict says so", async () => {
  const box = (name, at) => ({ name, parent: 1, at, styles: { "background-color": "#FF0000" } });
  const scrolling = async (boxes) => {
    const screen = await screenOf({}, [{ role: "scrollViewport", at: [0, 0, 400, 300] }, ...boxes]);
    return screen.audit({ rules: ["overlap"] });
  };
  const pair = [box("smaller", [0, 0, 1900, 1900]), box("huge", [0, 1000, 2200, 2200])];
  assert.deepEqual(found(await scrolling(pair)), ["overlap huge"]);

  const column = (length) => Array.from({ length }, (_, n) => box(`n${n + 1}`, [0, n * 2300, 2200, 2200]));
  assert.doesNotMatch(gaps(await scrolling(column(64))), /neighbours/);
  assert.match(gaps(await scrolling(column(65))), /neighbours each way \(View#n65\)/);
});

test("tags and built-in classes are taken out only where the traits say so", async () => {
  const tagged = async (traits, more) => {
    const screen = await screenOf(traits, [{ text: "<b>a</b>", classes: ["unity-x"], at: [0, 0, 9, 9], ...more }]);
    return screen.text("ui_inspect", { text: "<b>" });
  };
  assert.match(await tagged({}), /View\.unity-x "<b>a<\/b>"/);
  assert.doesNotMatch(await tagged({ richText: true }), /@abcd\.1/);
  assert.match(await tagged({ richText: true, builtInClassPrefix: "unity-" }, { literalText: true }), /View "<b>a/);
});

test("a target with no sheets is given no reasons of flexbox", async () => {
  const screen = await screenOf({}, [{ name: "box", at: [0, 0, 90, 40] }]);
  const text = await screen.text("ui_explain", { selector: "#box" });
  assert.match(text, /width 90 points: the engine does not report what sets it/);
});

test("a page is given the reasons of CSS", async (t) => {
  const browser = await launchBrowser();
  t.after(() => browser.close());
  const html = `<style>body { font: 20px serif } p { color: red !important } #note { color: blue }</style>
    <h1>A <b>title</b></h1><p id="note">Text</p><button>Go</button>
    <div style="display: grid; grid-template-columns: 90px 1fr"><i>Cell</i></div>`;
  const page = await startHub({ t });
  await joinPage({ t, browser, hub: page, html });
  const agent = await page.client();
  const explain = (selector) =>
    agent.json("ui_explain", { selector, properties: ["font-size", "color"], format: "json" });
  const [heading, bold, note, control, cell] = await Promise.all(["h1", "b", "#note", "button", "i"].map(explain));

  assert.match(heading.layout.width, /as a block, it fills/);
  assert.match(bold.layout.width, /it is inline/);
  assert.match(control.layout.width, /fits its text/);
  assert.match(cell.layout.width, /^90 points: .*in the grid/);
  const size = ({ properties }) => properties["font-size"].source;
  assert.equal(size(heading).kind, "browser");
  assert.deepEqual([size(bold).kind, size(bold).from], ["inherited", heading.ref]);
  assert.deepEqual([size(note).kind, size(note).declared], ["inherited", "font: 20px serif"]);
  assert.match(note.properties.color.overridden[0].reason, /!important/);
});

test("an engine with `select.refs` is sent the refs that the hub has matched", async () => {
  const bounds = { x: 0, y: 0, width: 9, height: 9 };
  const nodes = ["top", "a", "b"].map((name, at) => ({ ref: `@abcd.${at}`, parent: at ? 0 : undefined, name, bounds }));
  const sent = [];
  const methods = {
    "ui.targets": () => ({ live: [{ id: "live:abcd.1", name: "Screen" }] }),
    "ui.view": ({ selector }) => (
      sent.push(selector),
      { frames: [{ width: 9, height: 9, scale: 1, nodes, matches: [2] }] }
    ),
  };
  const { id: project } = await hub.engine({
    methods,
    hello: { capabilities: [...Object.keys(methods), "select.refs"] },
  });
  await client.json("ui_inspect", { project, selector: "#top > #b", format: "json" });
  assert.deepEqual(sent, [undefined, { kind: "refs", refs: ["@abcd.2"] }]);
});
