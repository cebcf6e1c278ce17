// What agents see of a Flutter app and can do to it, in Flutter's real headless engine.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, describe, test } from "node:test";
import { launchBrowser, openDashboard } from "./support/browser.mjs";
import { startFlutter } from "./support/flutter.mjs";
import { startHub, until } from "./support/hub.mjs";
import { named, picture } from "./support/screens.mjs";

const hub = await startHub();
const app = await startFlutter({ hub });
const client = await hub.client();
after(() => app.stop().then(hub.stop));

const SCREENS = readFileSync(new URL("flutter/screens.dart", import.meta.url), "utf8").split("\n");
const lineOf = (comment) =>
  1 + SCREENS.findIndex((line) => line.includes(`/ ${comment}`) || line.includes(`* ${comment}`));

const show = (screen) => client.task("show", { screen });
const inspect = async (args) => (await client.json("ui_inspect", { format: "json", ...args })).nodes;
const texts = async () => (await inspect()).flatMap(({ text }) => text || []);
const steps = (...all) => client.json("ui_interact", { steps: all });
const refused = (code, step) => client.fails(code, "ui_interact", { steps: [{ timeoutMs: 0, ...step }] });
const click = (text) => ({ action: "click", text });
const key = (name, more) => ({ action: "key", key: name, ...more });
const expect = (selector, facts) => ({ action: "expect", selector, ...facts });
const said = (text) => expect("#said", { text });
const logs = async (args) => (await client.task("read_logs", args)).entries;

describe("the tree", () => {
  test("is the app's own widgets, with keys, texts, values and source lines", async () => {
    await show("five");
    const nodes = await inspect();
    assert.equal(
      nodes.map(({ type }) => type).join(" "),
      "View ValueListenableBuilder MaterialApp Scaffold Column Text TextField ElevatedButton Text Checkbox AppBar Text",
    );
    const [gold, amount, gift] = ["gold", "amount", "gift"].map((name) => named(nodes, name));
    assert.deepEqual([gold.text, gold.source], ["100", { file: "screens.dart", line: lineOf("gold") }]);
    // The app bar is 56 high, and the field fills the width.
    assert.deepEqual([gold.bounds.y, amount.bounds.width, gift.value], [56, 800, true]);
    assert.equal((await inspect({ selector: ':text("Amount")' }))[0].ref, amount.ref);
    assert.equal((await inspect({ selector: "Column > ElevatedButton" }))[0].name, "buy");
  });

  test("leaves out hidden widgets and routes, which the route stack still lists", async () => {
    await show("routes");
    assert.deepEqual(await texts(), ["Next", "Ask", "Menu", "Second tab"]);
    const [{ ref }] = await inspect({ selector: ':text("Ask")' });
    await steps(click("Next"), expect(':text("Details")'));
    assert.deepEqual(await texts(), ["Next", "Details"]);
    await client.fails("stale_ref", "ui_inspect", { selector: ref });

    const [{ routes }] = (await client.task("route_stack")).navigators;
    assert.deepEqual(routes, [
      { name: "/", type: "MaterialPageRoute", page: "RoutesPage", current: false },
      { name: "/details", type: "MaterialPageRoute", page: "DetailsPage", arguments: { item: 7 }, current: true },
    ]);
    await steps({ action: "navigate", direction: "cancel" }, expect(':text("Ask")'));
  });

  test("has no text that is only measured or is an icon, and a hidden caption is a label", async () => {
    await show("unpainted");
    assert.deepEqual(await texts(), []);
    await steps(expect(':text("Inbox"):role(button)'), { action: "click", selector: "DropdownMenu" }, click("Pink"));
    await steps(expect("TextField", { value: "Pink" }));
  });

  test("has dialogs, which cover the page, and menus", async () => {
    await show("routes");
    await steps(click("Ask"), expect("AlertDialog"));
    assert.match(await refused("covered", click("Menu")), /ModalBarrier/);
    await steps(click("Yes"), click("Menu"), click("Copy"), said("Copied"));
  });

  test("is the scene of the scene tasks", async () => {
    await show("routes");
    const { nodes } = await client.task("find_objects", { text: "Ask" });
    assert.match(nodes[0].path, /\/Column\/TextButton\[1\]\/Text$/);
    await client.task("ui_click", { path: nodes[0].path });
    assert.equal((await client.task("wait_for", { text: "Sure?" })).found, true);
    const { screenWidth, screenHeight } = await client.task("screenshot");
    assert.deepEqual([screenWidth, screenHeight], [800, 600]);
  });

  test("is shown only as it is", async () => {
    for (const args of [{ width: 360 }, { textScale: 2 }, { state: { Text: { text: "x" } } }]) {
      await client.fails("unsupported", "ui_inspect", args);
    }
    await client.fails("stale_target", "ui_inspect", { target: "live:zzzzz.1" });
  });
});

describe("audits and pictures", () => {
  test("each fault is one finding at its line, with advice in Flutter's words", async () => {
    await show("faults");
    const { findings } = await client.json("ui_audit", { format: "json" });
    assert.deepEqual(
      findings.map(({ rule, file, line }) => [rule, file, line]).sort(),
      ["contrast", "missing-label", "overflow", "text-clipped"].map((rule) => [rule, "screens.dart", lineOf(rule)]),
    );
    const overflow = findings.find(({ rule }) => rule === "overflow");
    // 150 and 100 in a row of 200.
    assert.match(overflow.message, /RenderFlex.*50 points too wide/);
    assert.match(overflow.fix, /Expanded/);
  });

  test("sound screens pass", async () => {
    for (const screen of ["five", "cupertino"]) {
      await show(screen);
      assert.deepEqual((await client.json("ui_audit", { format: "json" })).findings, [], screen);
    }
  });

  test("a capture scrolls to its element and back, and a comparison names what changed", async () => {
    await show("lists");
    const { capture } = await client.json("ui_screenshot");
    const far = picture((await client.call("ui_screenshot", { selector: "#far" })).images[0]);
    assert.deepEqual([far.width, far.height, far.at(1, 1), far.at(38, 18)], [40, 20, "#3366CCFF", "#3366CCFF"]);
    // The scrollbar that this brought up takes a moment to fade.
    await until(async () => (await client.json("ui_compare", { against: capture })).identical);
    await steps(click("Row 1"));
    const { identical, changes } = await client.json("ui_compare", { against: capture });
    assert.equal(identical, false);
    assert.match(named(changes, "said").details.join(), /Row 1/);
  });

  test("the dashboard shows the picture, the tree and the findings", async (t) => {
    await show("faults");
    const browser = await launchBrowser();
    const page = await openDashboard({ t, browser, hub });
    t.after(() => browser.close());
    const [{ id }] = (await client.json("ui_list_projects")).projects;
    const [target] = (await client.json("ui_list_targets")).targets;
    await page.visit(`/projects/${id}/view?target=${target.id}`);
    await page.getByRole("treeitem", { name: "Faint" }).click();
    await page.locator(".finding", { hasText: "TextStyle" }).first().waitFor();
    await page.waitForFunction("[...document.images].some((image) => image.naturalWidth === 800)");
  });
});

describe("input", () => {
  test("scrolls lazy lists, reversed ones too, to a row that is not built yet", async () => {
    await show("lists");
    assert.ok(!(await texts()).includes("Row 30"));
    const scroll = (nth, text) => ({ action: "scroll", selector: `ListView:nth(${nth})`, to: `:text("${text}")` });
    await steps(scroll(0, "Row 30"), click("Row 30"), said("Row 30"));
    await steps(scroll(1, "Message 11"), click("Message 11"), said("Message 11"), click("Bottom"), said("Bottom"));
    await client.task("ui_click", { text: "Row 45" });
    await steps(said("Row 45"));
    await show("cupertino");
    await steps({ action: "scroll", selector: "CupertinoPicker", dy: 64 }, said("Picked 2"));
  });

  test("types through formatters, and presses keys and shortcuts", async () => {
    await show("controls");
    const type = (selector, text) => ({ action: "type", selector, text });
    await steps(type("#name", "Zoë 🎮!"), key("Backspace"), key("s", { modifiers: ["control"] }), said("Saved"));
    await steps(key("Enter"), said("Sent Zoë 🎮"), type("#digits", "a1b2"), expect("#digits", { value: "12" }));
    await steps(key("Tab"), expect("#story", { focused: true }), key("a"), key("Enter"), key("b"));
    assert.equal(named(await inspect(), "story").value, "a\nb");
    assert.match(await refused("not_interactable", type("#digits", "x")), /inputFormatters/);
    assert.match(await refused("not_interactable", type("#fixed", "x")), /read-only/);
  });

  test("sets values, and refuses what a person could not do", async () => {
    await show("controls");
    const set = (selector, value) => ({ action: "setValue", selector, value });
    await steps(set("#size", "Large"), expect("#size", { value: "Large" }));
    await steps(set("#sound", true), set("#sound", true), expect("#sound", { value: true }));
    // The slider's steps are 2 apart.
    await steps(set("#volume", 3.5), expect("#volume", { value: 4 }));
    assert.match(await refused("invalid_argument", set("#size", "Huge")), /"Small","Large"/);
    assert.match(await refused("invalid_argument", set("#volume", 11)), /from 0 to 10/);
    assert.match(await refused("not_interactable", { action: "click", selector: "#wrapped" }), /disabled/);
    assert.match(await refused("not_interactable", click("Ignored")), /IgnorePointer/);
  });

  test("taps, holds, drags, flings and hovers reach Flutter's own recognisers", async () => {
    await show("gestures");
    const onPad = (action, more) => ({ action, selector: "#pad", ...more });
    await steps(onPad("click"), said("Tapped"), onPad("longPress"), said("Held"));
    await steps(onPad("drag", { dx: 100 }), said("Dragged"), { action: "hover", text: "Hover" }, said("Hovered"));
    for (const item of ["Coin", "Gem"]) {
      await steps({ action: "drag", selector: `:text("${item}")`, to: "#purse" }, said(`Got ${item}`));
    }
    await client.task("swipe", { x: 20, y: 60, dx: 250, dy: 0, durationMs: 100 });
    await steps(said("Flung"));
  });

  test("passes through the uihub button, which no tree has", async () => {
    await show("gestures");
    await steps(click("Go"), said("Go"), expect(':contains("uihub")', { count: 0 }));
  });
});

describe("logs and tasks", () => {
  test("prints and every kind of error are logged once", async () => {
    await show("errors");
    const { cursor } = await client.task("read_logs");
    await steps(click("Print"), click("Throw"), click("Throw later"));
    await until(async () => (await logs({ cursor, text: "in a future" })).length);
    await steps(click("Break build"));
    assert.deepEqual(
      (await logs({ cursor })).map(({ level, message }) => `${level} ${message.split("\n")[0]}`),
      [
        "info printed",
        "info debug printed",
        ...["handler", "future", "build"].map((place) => `error Bad state: in a ${place}`),
      ],
    );
    assert.match((await client.call("ui_audit")).text, /failed to build: Bad state: in a build/);
  });

  test("a screen whose layout failed can still be read", async () => {
    await show("errors");
    await steps(click("Break layout"), expect(':text("Print")'));
    assert.equal((await logs({ text: "unbounded height" }))[0].level, "error");
  });

  test("a task's arguments are checked, and any result becomes JSON", async () => {
    assert.deepEqual(await client.task("show"), { screen: "five" });
    await client.fails("invalid_argument", "show", { screen: "none" });
    assert.deepEqual(await client.task("awkward"), {
      1: "NaN",
      half: "\uFFFD",
      axis: "vertical",
      set: ["2026-01-01T00:00:00.000Z"],
    });
    await client.fails("too_large", "endless");
  });

  test("a password that a person typed is in no reply, even once it is shown or its screen has gone", async () => {
    await show("login");
    await steps(expect("#password", { focused: true }));
    await app.ask('type s3 "cr&t"');
    await steps(click("Show"), expect("#password", { value: "[redacted]" }));
    const field = picture((await client.call("ui_screenshot", { selector: "#password" })).images[0]);
    assert.deepEqual([field.at(5, 24), field.at(30, 24)], ["#808080FF", "#808080FF"]);

    const replies = [await steps(click("Log in")), await inspect(), await client.task("ui_traverse")];
    await show("five");
    replies.push(await client.task("leak"), await client.fails("task_failed", "crash"));
    replies.push((await logs({ limit: 3 })).map(({ message }) => message));
    for (const reply of replies.map((each) => JSON.stringify(each))) {
      assert.match(reply, /\[redacted\]/);
      assert.doesNotMatch(reply, /cr(&|%26)t/);
    }
  });
});
