// The ui_* tools on a scene's canvases, from the official client through the hub to the package's Core under Mono.
import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { inflateSync } from "node:zlib";
import { startHub, until } from "./support/hub.mjs";
import { startMonoHost } from "./support/mono.mjs";

const target = "Canvases";

let hub, host, client;

before(async () => {
  hub = await startHub();
  host = await startMonoHost(undefined, { hub, files: ["SimulatedShop.cs"] });
  client = await hub.client();
});

// A reload builds the menu afresh.
afterEach(async () => {
  await host.expect("reload", /^loaded [^]*^link connected/m);
  await until(async () => (await client.json("ui_list_projects")).projects[0]?.state === "ready");
});

after(async () => {
  await host.stop();
  await hub.stop();
});

const text = async (tool, args) => (await client.call(tool, { target, ...args })).text;
const run = (...steps) => client.json("ui_interact", { target, steps });
const refusal = (code, ...steps) => client.fails(code, "ui_interact", { target, steps });
const details = ({ changes }) => Object.fromEntries(changes.map(({ name, details }) => [name, details]));

/** No filter changes the first pixel of a PNG. */
function firstPixel(png) {
  const data = png.indexOf("IDAT") + 4;
  return inflateSync(png.subarray(data, data + png.readUInt32BE(data - 8))).toString("hex", 1, 4);
}

test("the menu is one live target, with names, texts, values and bounds", async () => {
  const { targets } = await client.json("ui_list_targets");
  assert.deepEqual(
    targets.map(({ name, path }) => [name, path]),
    [[target, "MainMenu"]],
  );
  const tree = await text("ui_inspect");
  assert.match(tree, /Button#StartButton 300,200 200x40\n.* Text#Text "Start"/);
  assert.match(tree, /InputField#Name\S* value="" 300,400 200x40/);
  assert.match(tree, /Button#Continue .*\[disabled\]/);
  assert.match(tree, /Image#Dialog \[hidden/);
  assert.doesNotMatch(tree, /Audio/);
  assert.match(await client.fails("unsupported", "ui_inspect", { target, width: 300 }), /only as they are/);
});

test("an audit passes the menu, and finds the shop's two faults", async () => {
  assert.match(await text("ui_audit"), /PASSED: 0 findings/);
  await host.command("shop");
  const report = await text("ui_audit");
  assert.match(report, /FAILED: 2 findings/);
  assert.match(report, /Text#Terms is #333333 on #000000: a contrast of 1\.6:1/);
  assert.match(report, /Text#Offer ends in an ellipsis: it needs a width of 152 points and has 100 points/);
});

test("a screenshot is cropped to its element, and a comparison names what changed", async () => {
  const shot = await client.call("ui_screenshot", { target, selector: 'Button:text("Start")' });
  const [{ x, y, width, height }] = JSON.parse(shot.text).images;
  assert.deepEqual([x, y, width, height, firstPixel(shot.images[0])], [300, 200, 200, 40, "205080"]);

  const { capture } = await client.json("ui_screenshot", { target });
  const compare = () => client.json("ui_compare", { target, against: capture });
  assert.equal((await compare()).identical, true);
  await run({ action: "type", selector: "#Name", text: "Ada" });
  const { changedPixels, regions, changes } = await compare();
  // The host draws each letter as a block of 6 by 12.
  assert.equal(changedPixels, 3 * 6 * 12);
  assert.equal(regions[0].elements[0].name, "Name");
  assert.equal(changes[0].details[0], 'value: "" -> "Ada"');
});

test("steps find controls by their text, and wait for what a click brings later", async () => {
  await host.command("shop");
  const reply = await run(
    { action: "click", selector: "#Gift" },
    { action: "setValue", selector: ":role(dropdown)", value: "Large" },
    { action: "setValue", selector: "#Amount", value: "3" },
    { action: "click", selector: ':text("Buy")' },
    { action: "expect", selector: "#Receipt", text: "Thank you", visible: true },
    { action: "expect", selector: "#Gift:checked", count: 1 },
  );
  const { Gift, Size, Amount, Receipt } = details(reply);
  assert.deepEqual(
    [Gift, Size, Receipt],
    [["value: false -> true"], ['value: "Small" -> "Large"'], ["displayed: false -> true"]],
  );
  assert.match(Amount[0], /^value: 1(\.0)? -> 3(\.0)?$/);
  assert.match(
    await refusal("invalid_argument", { action: "setValue", selector: "#Size", value: "Huge" }),
    /Small, Large/,
  );
  await refusal("expectation_failed", { action: "expect", selector: "#Receipt", text: "Sorry", timeoutMs: 100 });
});

test("typing reaches the game, whose log comes back, and a password does not", async () => {
  const reply = await run(
    { action: "type", selector: "#Password", text: "hunter" },
    { action: "type", selector: "#Password", text: "22" },
    { action: "type", selector: "#Name", text: "Ada" },
    { action: "key", key: "Enter" },
  );
  assert.deepEqual(reply.logs, [{ level: "info", message: "Hello, Ada" }]);
  assert.deepEqual(details(reply).Password, ['value: "" -> "[redacted]"']);
  assert.doesNotMatch(JSON.stringify(reply) + (await text("ui_inspect")), /hunter/);
});

test("a click under another canvas is refused, and lands once that has gone", async () => {
  const start = { action: "click", selector: ':text("Start")' };
  await host.command("shop");
  assert.match(await refusal("covered", { ...start, timeoutMs: 200 }), /covered at \(400, 220\) by \S+ Image#Sheet/);
  assert.match(await text("ui_inspect"), /Image#Dialog \[hidden/);

  const inputs = async () => (await host.ask("calls")).filter((call) => JSON.stringify(call).includes("ui.input"));
  const refused = (await inputs()).length;
  const waiting = run({ ...start, timeoutMs: 30_000 }, { action: "expect", selector: "#Ok", visible: true });
  await until(async () => (await inputs()).length > refused + 1, "a second try");
  await host.command("shop");
  assert.deepEqual((await waiting).logs, [{ level: "warning", message: "No saved game was found." }]);
});

test("a click on what is disabled, or is no control, says so", async () => {
  assert.match(await refusal("not_interactable", { action: "click", selector: "#Continue", timeoutMs: 0 }), /disabled/);
  assert.match(await refusal("not_interactable", { action: "click", selector: "#TitleText" }), /is no control/);
});
