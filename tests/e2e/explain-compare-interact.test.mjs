// What the whole jobs leave out of ui_explain, ui_compare and ui_interact.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { startHub } from "./support/hub.mjs";
import { named, paint, picture, project, uxml } from "./support/screens.mjs";

const square = (color) =>
  uxml(`<VisualElement name="square" style="margin: 20px; width: 40px; height: 40px; background-color: ${color}" />`);
const mockUp = (color, scale = 1) => {
  const inside = (at) => at >= 20 * scale && at < 60 * scale;
  return paint(100 * scale, 80 * scale, (x, y) => (inside(x) && inside(y) ? color : "#383838"));
};
const files = {
  "Square.uxml": square("#FF0000"),
  "Same.png": mockUp("#FF0000"),
  "Double.png": mockUp("#FF0000", 2),
  "Near.png": mockUp("#F80000"),
  "Broken.png": "not a picture",
  "Sizes.uxml": uxml(`
    <VisualElement name="row" style="flex-direction: row; width: 300px; height: 30px; font-size: 17px">
      <VisualElement name="shrunk" style="width: 400px" />
      <VisualElement name="fixed" style="width: 100px; flex-shrink: 0" />
    </VisualElement>
    <VisualElement name="capped" style="max-width: 50%"><Label name="text" text="Hi" /></VisualElement>
    <VisualElement style="height: 90px"><VisualElement name="fitted" style="flex-direction: row">
      <VisualElement name="tall" style="height: 50px" /><Label name="short" text="Hi" style="align-self: stretch" />
    </VisualElement></VisualElement>
    <VisualElement name="grown" style="flex-grow: 1" />
    <VisualElement name="off" style="display: none"><Label name="inner" /></VisualElement>`),
  "Long.uxml": uxml(`
    <DropdownField name="language" choices="English,Deutsch" index="0" />
    <ScrollView name="list" style="height: 60px"><VisualElement name="rows">
      ${'<Label class="row" text="Row" style="height: 30px" />'.repeat(20)}
    </VisualElement></ScrollView>`),
  "Narrow.uxml": uxml(`
    <VisualElement name="frame" style="width: 90px; overflow: hidden">
      <VisualElement name="cut" style="width: 200px; height: 10px" />
    </VisualElement>
    <ScrollView mode="Horizontal" style="width: 100px"><VisualElement name="strip" style="width: 400px; height: 10px" /></ScrollView>`),
  "Form.uxml": uxml(`
    <Foldout name="more" text="More" value="false"><Label name="inside" text="Inside" /></Foldout>
    <Slider name="volume" low-value="0" high-value="100" />
    <Button name="off" text="Off" enabled="false" />
    <VisualElement><Button name="under" text="Under" /><VisualElement name="veil" style="position: absolute; left: 0; top: 0; right: 0; bottom: 0" /></VisualElement>
    <ScrollView name="list" style="height: 60px">${'<Label text="Row" style="height: 30px" />'.repeat(10)}</ScrollView>`),
};

let hub, client;
before(async () => {
  hub = await startHub({ headless: [project(files, "Main"), project({ "Square.uxml": square("#0000FF") }, "Branch")] });
  client = await hub.client({ project: "Main" });
});
after(() => hub.stop());

describe("ui_explain", () => {
  const explain = (selector, args) =>
    client.json("ui_explain", { target: "Sizes.uxml", selector, format: "json", ...args });

  test("says what gave an element its size", async () => {
    for (const [selector, axis, words] of [
      ["fixed", "width", /^100 points: set by width: 100px \(inline, Sizes\.uxml:4\)/],
      [
        "shrunk",
        "width",
        /^200 points: shrunk from width: 400px .* by flex-shrink: 1 to fit .*#row, which has 300 points/,
      ],
      ["shrunk", "height", /^30 points: stretched across .*#row/],
      ["short", "height", /^50 points: stretched .* set by the content of \S+ VisualElement#fitted$/],
      ["capped", "width", /^640 points: capped by max-width: 50%/],
      ["capped", "height", /fits its children/],
      ["text", "height", /fits its text/],
      ["grown", "height", /grown .* by flex-grow: 1/],
      ["inner", "width", /#off is not displayed, by display: none/],
    ]) {
      assert.match((await explain(selector)).layout[axis], words);
    }
    const unset = await explain("grown", { state: { grown: { style: "width: var(--nope)" } } });
    assert.match(unset.layout.width, /^1280 points: stretched across/);
  });

  test("tells inline, inherited, theme, temporary and initial values apart", async () => {
    const state = { "#shrunk": { style: "height: 5px" } };
    const { properties, warnings } = await explain("shrunk", {
      properties: ["width", "font-size", "height", "opacity", "colr"],
      state,
    });
    const kinds = ["width", "font-size", "height", "opacity"].map((name) => properties[name].source.kind);
    assert.deepEqual(kinds, ["inline", "inherited", "temporary", "initial"]);
    assert.match(warnings[0], /"colr"\. Did you mean color\?/);
    assert.equal((await explain("text", { properties: ["padding"] })).properties["padding-left"].source.kind, "theme");
  });

  test("says so when the winning declaration does not work", async () => {
    const state = { "#fixed": { style: "height: tall; gap: 4px; opacity: 0.5" } };
    const { properties } = await explain("#fixed", { state, properties: ["height", "gap", "opacity"] });
    assert.match(properties.height.fault, /tall/);
    assert.match(properties.gap.fault, /gap/);
    assert.equal(properties.opacity.fault, undefined);
  });

  test("says that a font has no effect beside a font definition", async () => {
    const state = { "#text": { style: "-unity-font: initial" } };
    const { properties } = await explain("#text", { state, theme: "runtime", properties: ["-unity-font"] });
    assert.match(properties["-unity-font"].fault, /no effect beside -unity-font-definition/);
  });

  test("needs one element and a sane number of properties", async () => {
    assert.match(
      await client.fails("invalid_argument", "ui_explain", { target: "Sizes.uxml" }),
      /`selector` is missing/,
    );
    await client.fails("invalid_argument", "ui_explain", {
      target: "Sizes.uxml",
      selector: "row",
      properties: Array(101).fill("a"),
    });
  });
});

describe("ui_compare", () => {
  const compare = (against, args) => client.json("ui_compare", { target: "Square.uxml", against, ...args });

  test("takes its size from a mock-up, scales one made at 2x, and forgives small differences", async () => {
    const same = await compare("Same.png");
    assert.deepEqual([same.identical, same.viewports[0].width, same.images], [true, 100, []]);
    assert.equal((await compare("Double.png", { width: 100 })).identical, true);
    assert.equal((await compare("Near.png")).identical, true);
    assert.equal((await compare("Near.png", { tolerance: 6 })).changedPixels, 1600);
    assert.equal((await compare(`data:image/png;base64,${mockUp("#00FF00").toString("base64")}`)).changedShare, 0.2);
  });

  test("crops a mock-up of the whole viewport as it crops the view", async () => {
    const view = { selector: "#square", width: 100, height: 80 };
    for (const image of ["Same.png", "Double.png"]) assert.equal((await compare(image, view)).identical, true, image);
    assert.equal((await compare("Near.png", { ...view, tolerance: 6 })).changedShare, 1);
  });

  test("says when only the view is transparent, and which project lacks a target", async () => {
    assert.match((await compare("Same.png", { theme: "runtime" })).warnings.join(), /transparent parts/);
    const lacking = await client.fails("unknown_target", "ui_compare", { target: "Form", against: "Branch" });
    assert.match(lacking, /in Branch, the project to compare with/);
  });

  test("holds a target against the same one in another project", async () => {
    const args = { target: "Square.uxml", against: "Branch", widths: [100, 200], height: 80 };
    const { text, images } = await client.call("ui_compare", args);
    const { regions, changes, changedPixels } = JSON.parse(text);
    assert.deepEqual([changedPixels, regions.map(({ viewportWidth }) => viewportWidth)], [3200, [100, 200]]);
    assert.deepEqual(
      [regions[0].bounds, regions[0].elements[0].name],
      [{ x: 20, y: 20, width: 40, height: 40 }, "square"],
    );
    assert.deepEqual(changes[0].details, ["background-color: #0000FF -> #FF0000"]);
    assert.equal(picture(images[0]).at(40, 40), "#FF0014FF");
  });

  test("gives one entry to a style change that many elements share, an image's tint included", async () => {
    const { capture } = await client.json("ui_screenshot", { target: "Long.uxml", width: 200, height: 100 });
    const state = { ".row": { style: "-unity-background-image-tint-color: red" } };
    const { changes } = await client.json("ui_compare", { against: capture, state });
    assert.deepEqual(
      changes.map(({ details, count, others }) => [details, count, others.length]),
      [[["-unity-background-image-tint-color: #FFFFFF -> #FF0000"], 20, 5]],
    );
  });

  test("says what is wrong with `against`", async () => {
    const { capture } = await client.json("ui_screenshot", { target: "Square.uxml", widths: [100, 200], height: 80 });
    for (const [code, against, words, more] of [
      ["not_found", "Gone.png", /Gone\.png/],
      ["outside_project", "../Branch/A.png", /outside/],
      ["invalid_argument", "Broken.png", /PNG/],
      ["invalid_argument", "data:image/png;base64,???", /base64/],
      ["unknown_capture", "cap_000000000000", /again/],
      ["unknown_project", "Nowhere", /a capture id, a \.png/],
      ["invalid_argument", capture, /width 100, width 200, and not width 300/, { width: 300 }],
    ]) {
      assert.match(await client.fails(code, "ui_compare", { target: "Square.uxml", against, ...more }), words);
    }
  });
});

describe("ui_interact", () => {
  const form = { target: "Form.uxml", width: 300, height: 300 };

  test("reports each step, what changed and its pictures, and leaves a document as it was", async () => {
    const steps = [
      { action: "click", selector: "#more Toggle" },
      { action: "waitFor", text: "Inside" },
      { action: "drag", selector: "#volume #unity-dragger", dx: 900 },
      { action: "scroll", selector: "#list", dy: 45 },
      { action: "hover", selector: "#volume" },
      { action: "screenshot", selector: "#list" },
    ];
    const { text, images } = await client.call("ui_interact", { ...form, steps });
    const reply = JSON.parse(text);
    assert.deepEqual(
      reply.steps.map(({ action }) => action),
      steps.map(({ action }) => action),
    );
    assert.equal(named(reply.changes, "more").details[0], "value: false -> true");
    assert.match(named(reply.changes, "volume").details[0], /^value: 0(\.0)? -> 100/);
    assert.ok(
      reply.changes.some(({ label }) => /unity-content-container in ScrollView#list/.test(label)),
      text,
    );
    assert.equal(picture(images[0]).height, 60);
    assert.equal(named((await client.json("ui_inspect", { ...form, format: "json" })).nodes, "more").value, false);
  });

  test("a field that the action does not use is refused by name, unless it is empty", async () => {
    const step = { action: "click", selector: "#volume" };
    assert.match(
      await client.fails("invalid_argument", "ui_interact", { ...form, steps: [{ ...step, text: "Deutsch", dx: 3 }] }),
      /steps\[0\]: this action does not use `text`, `dx`\..*setValue is the short way/,
    );
    const empty = { text: "", clear: false, key: "", modifiers: [], value: "", to: "", dx: 0, timeoutMs: 0 };
    await client.json("ui_interact", { ...form, steps: [{ ...step, ...empty }] });
  });

  test("the entries of an open dropdown can be told apart, and one can be clicked by its ref", async () => {
    const open = { action: "click", selector: "#language" };
    const choosing = (selector) => ({ target: "Long.uxml", steps: [open, { action: "click", selector }] });
    const several = await client.fails("ambiguous_selector", "ui_interact", choosing(".unity-base-dropdown__item"));
    assert.match(several, /"English", .* "Deutsch"\n.*setValue on DropdownField#language is the short way/);
    assert.match(await client.fails("no_match", "ui_interact", choosing("Deutsch")), /Candidates: @\S+ \S+ "Deutsch"/);
    const { changes } = await client.json("ui_interact", choosing(several.match(/(@\S+) \S+ "Deutsch"/)[1]));
    assert.equal(named(changes, "language").details[0], 'value: "English" -> "Deutsch"');
  });

  test("a step that cannot be done names its cause and what ran before it", async () => {
    const open = { action: "click", selector: "#more Toggle" };
    for (const [code, step, words] of [
      [
        "covered",
        { action: "click", selector: "#under" },
        /^covered: steps\[1\]: .*veil[^]*1 step before it ran.*false -> true/,
      ],
      ["not_interactable", { action: "click", selector: "#off" }, /disabled/],
      ["no_match", { action: "click", selector: "#undr" }, /Did you mean #under/],
      ["ambiguous_selector", { action: "click", selector: "Button" }, /steps\[1\]/],
      ["no_match", { action: "drag", selector: "#volume", to: "#lst" }, /"#lst" matches no element/],
      ["timeout", { action: "waitFor", text: "Never", timeoutMs: 0 }, /steps\[1\]/],
      ["invalid_argument", { action: "click" }, /steps\[1\]: this action needs `selector`/],
      ["invalid_argument", { action: "tickle" }, /steps\[1\]\.action.*click/],
      ["invalid_argument", { action: "scroll", selector: "#list" }, /`dx` or `dy`/],
      ["invalid_argument", { action: "waitFor", text: "a", timeoutMs: 30001 }, /0 to 30000/],
      ["invalid_argument", { action: "type", selector: "a", text: "a".repeat(10001) }, /at most 10000/],
    ]) {
      assert.match(await client.fails(code, "ui_interact", { ...form, steps: [open, step] }), words);
    }
    for (const steps of [[], Array(51).fill(open)])
      await client.fails("invalid_argument", "ui_interact", { ...form, steps });
  });
});

describe("what is scrolled out of view", () => {
  const long = { target: "Long.uxml", width: 200, height: 100 };

  test("is named by a picture that leaves it out", async () => {
    const notes = async (tool, args) => (await client.json(tool, { ...long, ...args })).outOfView;
    const cut = (label) => [
      `Only 60 of the 600 points of height in ${label} are in view. \`fullHeight\` shows it all.`,
    ];
    assert.deepEqual(await notes("ui_screenshot"), cut("ScrollView#list"));
    assert.deepEqual(await notes("ui_screenshot", { selector: "#rows" }), cut("VisualElement#rows"));
    assert.deepEqual(await notes("ui_interact", { steps: [{ action: "screenshot" }] }), cut("ScrollView#list"));
    assert.equal(await notes("ui_screenshot", { selector: "#language" }), undefined);
    assert.equal(await notes("ui_screenshot", { fullHeight: true }), undefined);
  });

  test("is named when it lies to the side, and so is what a box cuts off", async () => {
    const notes = async (selector) =>
      (await client.json("ui_screenshot", { target: "Narrow.uxml", selector })).outOfView;
    assert.deepEqual(await notes("#strip"), [
      "Only 100 of the 400 points of width in VisualElement#strip are in view. A scroll step of ui_interact shows the rest.",
    ]);
    assert.deepEqual(await notes("#cut"), [
      "Only part of VisualElement#cut is in view: VisualElement#frame cuts off 110 points right.",
    ]);
  });

  test("is folded in an outline, and listed when it is asked for", async () => {
    const text = async (args) => (await client.call("ui_inspect", { ...long, ...args })).text;
    assert.match(await text(), /Label\.row "Row" and 17 more like it \[scrolled out of view; `maxNodes`/);
    for (const args of [{ maxNodes: 100 }, { text: "Row" }, { selector: ".row" }, { format: "json" }]) {
      assert.equal((await text(args)).match(/"Row"/g).length, 20, JSON.stringify(args));
    }
  });
});

test("a screenshot that may look empty says why", async () => {
  const warnings = async (style, more) =>
    (
      await client.json("ui_screenshot", { target: "Sizes", theme: "runtime", state: { text: { style } }, ...more })
    ).warnings.join();
  assert.match(await warnings("color: white"), /canvas is transparent/);
  assert.doesNotMatch(await warnings("color: white", { background: "#000000" }), /transparent/);
  assert.doesNotMatch(await warnings("color: white; background-color: black"), /transparent/);
  assert.match(await warnings("visibility: hidden", { selector: "#text" }), /Label#text is invisible/);
});
