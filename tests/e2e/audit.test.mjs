// Each rule finds its planted fault, and passes the mended twin and what only looks like a fault.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { startHub } from "./support/hub.mjs";
import { PREVIEW_FILE, paint, picture, project, uxml } from "./support/screens.mjs";

const LONG = "A rather long piece of text";
const box = (style, inside = "", more = "") => `<VisualElement ${more} style="${style}">${inside}</VisualElement>`;
const card = (inside, style = "") => box(`width: 200px; background-color: #222; ${style}`, `\n${inside}\n`);
const it = 'name="it"';

/** For each rule: a document with a gap, what fills the gap to plant the fault, and what mends it. */
const PLANTED = {
  overflow: [(fill) => card(box(`width: ${fill}; height: 20px; background-color: red`, "", it)), "260px", "100%"],
  "text-clipped": [
    (fill) => card(`<Label ${it} text="${LONG}" style="width: 60px; overflow: hidden; ${fill}" />`),
    "",
    "white-space: normal",
  ],
  overlap: [
    (fill) => card(`<Label text="${LONG}" /><Label ${it} text="Another text" style="margin-top: ${fill}" />`),
    "-12px",
    "0",
  ],
  covered: [
    (fill) =>
      card(`<Button ${it} text="OK" />${box("position: absolute; left: 0; top: 0; right: 0; bottom: 0", "", fill)}`),
    "",
    'picking-mode="Ignore"',
  ],
  "zero-size": [(fill) => card(box(`background-color: red; ${fill}`, "", it)), "", "height: 8px"],
  contrast: [(fill) => card(`<Label ${it} text="Faint" style="color: ${fill}" />`), "#444", "#CCC"],
  "small-target": [
    (fill) => card(`<Button ${it} style="padding: 0; width: ${fill}; height: ${fill}" />`),
    "8px",
    "24px",
  ],
  "missing-asset": [
    (fill) => card(box(`height: 20px; background-image: url('${fill}')`, "", it)),
    "Gone.png",
    "Icon.png",
  ],
  "unknown-property": [(fill) => card(box(`height: 20px; ${fill}: 2px`, "", it)), "z-index", "margin"],
  "undefined-variable": [
    (fill) => card(box(`height: 20px`, "", `${it} class="${fill}"`)) + '<Style src="Vars.uss" />',
    "bad",
    "good",
  ],
  "unknown-type": [(fill) => card(`<${fill} ${it} text="OK" />`), "Buton", "Button"],
  syntax: [(fill) => card(box(`height: ${fill}`, "", it)), "tall", "20px"],
};

const TRANSFORMS = ["scale: 1.3", "scale: 0.5", "scale: -1 1", "scale: 1 2", "rotate: -3deg", "rotate: 90deg"];
const transformed = (style, inside) => box(`margin: 150px; width: 200px; ${style}`, inside);
const disc = (style) => box(`width: 40px; height: 40px; background-color: #A55; ${style}`);
const BUTTONS = '<Button text="One" /><Button text="Two" />';

/** A document whose one finding is about `#it`, the rule, and what it says. */
const UNUSABLE = {
  "a low scroll view": [
    `<ScrollView ${it} style="height: 6px">${BUTTONS}</ScrollView>`,
    "small-target",
    /height of 6 points/,
  ],
  "a scroll view that its neighbour squeezes shut": [
    box("height: 100px", `${box("height: 100px; flex-shrink: 0")}<ScrollView ${it}>${BUTTONS}</ScrollView>`),
    "small-target",
    /height of 0 points/,
  ],
  "a slider that is all label": [`<Slider ${it} label="Volume" style="width: 160px" />`, "small-target", /track/],
  "a range that is all label": [`<MinMaxSlider ${it} label="Price" style="width: 170px" />`, "small-target", /track/],
  "a column title in a list with no items": [
    `<MultiColumnListView ${it} style="height: 100px"><Columns><Column title="${LONG}" width="40" /></Columns></MultiColumnListView>`,
    "text-clipped",
    /is cut off.* `width` of its Column/,
  ],
  "text whose font is taken away": [
    box(
      "-unity-font-definition: none; -unity-font: none",
      `<Label ${it} text="A" /><Label text="B" style="padding: 0" />`,
    ),
    "zero-size",
    /has no font.* 1 more\. Remove -unity-font-definition: none \(inline/,
  ],
  "text that a turned parent cuts off": [
    transformed("width: 60px; overflow: hidden; rotate: 5deg", `<Label ${it} text="${LONG}" />`),
    "text-clipped",
    /needs a width/,
  ],
  "a low field that is enlarged": [
    transformed("scale: 2", `<TextField ${it} value="Typing" style="height: 20px; font-size: 11px" />`),
    "text-clipped",
    /What is typed/,
  ],
  "one box that is pulled over its twin": [
    box("flex-direction: row", disc("") + disc("margin-left: -12px").replace(" style", `${it} style`)),
    "overlap",
    /by 12x40 points/,
  ],
};

const BY_DESIGN = {
  "a caption on end": transformed("", '<Label text="Sideways" style="width: 20px; rotate: -90deg" />'),
  "a stack of avatars": box("flex-direction: row", disc("border-radius: 20px; margin-right: -12px").repeat(3)),
  "two avatars": box(
    "flex-direction: row",
    disc("border-radius: 50%") + disc("border-radius: 50%; margin-left: -12px"),
  ),
  "a fan of cards": box("flex-direction: row", disc("") + disc("margin-left: -12px").repeat(3)),
  "a scroll view of one line": `<ScrollView vertical-scroller-visibility="Hidden" style="height: 11px">${'<Label text="news" />'.repeat(3)}</ScrollView>`,
  "a scroll view that is shut": `<Label text="Page" /><ScrollView style="height: 0">${BUTTONS}</ScrollView>`,
  "a badge on a corner": card(
    `<Button text="Inbox" />${box("position: absolute; right: -6px; top: -6px; width: 14px; height: 14px; background-color: red")}`,
    "margin: 20px",
  ),
  "a long scroll view": `<ScrollView style="height: 60px">${'<Button text="Row" />'.repeat(20)}</ScrollView><Button text="Below" />`,
  "a wide row that can be scrolled to": `<ScrollView mode="Horizontal" style="width: 80px"><Label text="${LONG}" /></ScrollView>`,
  "a dialog over the page": `<Button text="Page" />${box("position: absolute; left: 0; top: 0; right: 0; bottom: 0; background-color: rgba(0, 0, 0, 0.6); justify-content: center", '<Button text="Close" />')}`,
  "a dim disabled button": `<Button text="Later" enabled="false" style="color: #666" />`,
  "text over an image": box(
    "height: 30px; background-image: url('Icon.png')",
    '<Label text="Dark" style="color: #333" />',
  ),
  "a long value in a field": `<TextField value="${LONG} ${LONG}" style="width: 100px" />`,
  "an empty progress bar": card(box("width: 0%; height: 6px; background-color: green")),
  "a bar whose fill is said to be empty":
    box(
      "width: 200px; height: 8px; background-color: black",
      box("height: 100%; background-color: green", "", 'class="fill"'),
    ) + '<Style src="Vars.uss" />',
  "an upright bar that is empty": box(
    "width: 8px; height: 60px; background-color: black",
    box("height: 0; background-image: url('Icon.png')"),
  ),
  "a wide table in a view that scrolls both ways": `<ScrollView mode="VerticalAndHorizontal" style="width: 80px; height: 80px">${card(box("height: 20px"))}</ScrollView>`,
  "a strip that scrolls with no scroller": `<ScrollView mode="Horizontal" horizontal-scroller-visibility="Hidden" style="width: 80px">${card(box("height: 20px"))}</ScrollView>`,
  "many lines in a field": `<TextField multiline="true" value="a&#10;b&#10;c&#10;d" style="height: 30px" />`,
  "a shut drawer": `<Label text="Page" />${box("width: 0; padding: 4px; overflow: hidden", '<Label text="Title" /><TextField />')}`,
  "text that spills into empty space": `<Label text="${LONG}" style="width: 120px" />`,
  "a list that has no data yet": '<ListView style="height: 80px; background-color: #777" />',
  "content that hangs from a thin anchor": box(
    "max-height: 1px",
    box("height: 60px; flex-shrink: 0; background-color: red"),
  ),
  "a hidden fault": `<Label text="Page" />${box("display: none", `<Label text="${LONG}" style="width: 20px; color: #383838" />`)}`,
  "the built-in controls": `<Toggle label="A" /><Slider label="B" /><DropdownField label="C" choices="x,y" index="0" />
    <Foldout text="D"><IntegerField label="E" /></Foldout><ProgressBar title="F" value="40" /><RadioButtonGroup choices="x,y" />`,
};

const files = {
  "Icon.png": paint(4, 4, () => "#FFFFFF"),
  "Vars.uss":
    ":root { --pad: 2px; --done: 0px; }\n.good { padding: var(--pad); }\n.bad { padding: var(--gone); }\n.fill { width: var(--done); }",
  "Narrow.uxml": uxml(
    box(
      "width: 500px; height: 40px; background-color: #222",
      box("width: 100%; height: 10px; background-color: red"),
      it,
    ),
  ),
  "Fitted.uxml": uxml(
    `<Button ${it} text="Continue" style="width: 80px; overflow: hidden" /><Label name="hint" text="Hint" style="color: #DDD" />`,
  ),
  "Stack.uxml": uxml(
    card(`<Label name="a" text="${LONG}" /><VisualElement name="gap" /><Label name="b" text="Another text" />`),
  ),
  "Invalid.uxml": uxml(card(box("height: tall; background-color: red", "", it))),
  "Beside.uxml": uxml(card(`<Label text="Faint" style="background-color: nope; color: #444" />`)),
  "Scrolled.uxml": uxml(
    `<ScrollView style="flex-grow: 1">${box("height: 300px")}${card(box("width: 260px; height: 20px; background-color: red"))}</ScrollView>`,
  ),
  "Unreachable.uxml": uxml(`<ScrollView style="width: 80px; height: 60px"><Label ${it} text="${LONG}" /></ScrollView>`),
  "Sideways.uxml": uxml(
    ["Auto", "Hidden"]
      .map(
        (scroller) =>
          `<ScrollView horizontal-scroller-visibility="${scroller}" style="width: 120px; height: 80px">${card(box("height: 20px"))}</ScrollView>`,
      )
      .join("\n"),
  ),
  "Dialog.uxml": uxml(box("position: absolute; width: 200px; height: 900px; background-color: #222", "", it)),
  "Custom.uxml": uxml(
    card(`<g:Panel xmlns:g="Game">${box("width: 260px; height: 20px; background-color: red", "", it)}</g:Panel>`),
  ),
  "Pressed.uxml": uxml(`<Button ${it} text="${LONG}" style="scale: 0.97; width: 60px; overflow: hidden" />`),
  "Descenders.uxml": uxml(
    ["Project", "Tools"]
      .map(
        (text) =>
          `<Label name="${text}" text="${text}" style="height: 8px; padding: 0; overflow: hidden; -unity-text-align: middle-left" />`,
      )
      .join("\n"),
  ),
  "List.uxml": uxml('<ListView fixed-item-height="20" style="width: 80px; height: 80px" />'),
  "Fields.uxml": uxml(
    [20, 26, 40]
      .map(
        (height) => `<TextField name="h${height}" value="Typing gjpq" style="height: ${height}px; font-size: 11px" />`,
      )
      .join("\n"),
  ),
  // On white, WCAG's formula gives #777777 a ratio of 4.48, #767676 4.54 and #959595 2.99.
  "Greys.uxml": uxml(
    Object.entries({
      small: "color: #777777",
      dark: "color: #767676",
      large: "color: #777777; font-size: 24px",
      nearlyLarge: "color: #777777; font-size: 23px",
      bold: "color: #777777; font-size: 19px; -unity-font-style: bold",
      pale: "color: #959595; font-size: 24px",
    })
      .map(([name, style]) => `<Label name="${name}" text="Text" style="${style}" />`)
      .join("\n"),
  ),
  "Themed.uxml": uxml(`<TextField label="A" placeholder-text="Name" /><Button text="B" /><HelpBox text="C" />
    <TabView><Tab label="D" /><Tab label="E" /></TabView><ProgressBar title="F" value="90" /><DropdownField choices="x" index="0" />`),
  "Toggle.uxml": uxml(`<Toggle text="${LONG}" style="width: 90px" />`),
  "Hidden.uxml": uxml(`<Label name="dialog" text="Faint" style="display: none; color: #444" />`),
  "Lower.uxml": uxml(`<visualElement><Label text="Inside" /></visualElement><g:Dial xmlns:g="Game"><marks /></g:Dial>`),
  "Cut.png": paint(64, 64, (x, y) => `#${(x * y * 977).toString(16).padStart(6, "0")}`).subarray(0, 200),
  "Cut.uxml": uxml(box("height: 20px; background-image: url('Cut.png')")),
  "Row.uxml": uxml(`<Label text="${LONG}" style="width: 40px; overflow: hidden" />`),
  "Rows.uxml": uxml(`<Template name="Row" src="Row.uxml" />${'<Instance template="Row" />'.repeat(5)}`),
  "Crowded.uxml": uxml(
    box("height: 60px; background-color: #222", box("", '<Button text="A" />\n'.repeat(3)).repeat(3), 'name="panel"'),
  ),
  [PREVIEW_FILE]: {
    previews: [
      { alias: "quiet", document: "Narrow.uxml", viewport: { width: 360 }, audit: { ignore: { "#it": ["overflow"] } } },
    ],
  },
};
for (const [rule, [document, fault, mend]] of Object.entries(PLANTED)) {
  Object.assign(files, { [`${rule}.uxml`]: uxml(document(fault)), [`${rule}-mended.uxml`]: uxml(document(mend)) });
}
for (const [name, body] of Object.entries(BY_DESIGN)) files[`${name}.uxml`] = uxml(body);
for (const [name, [body]] of Object.entries(UNUSABLE)) files[`${name}.uxml`] = uxml(body);
files["Turned.uxml"] = uxml(
  transformed(
    "",
    `<Label ${it} text="${LONG}" style="width: 30px; overflow: hidden" /><Label text="Fits" style="overflow: hidden" />`,
  ).replace(" style", 'name="holder" style'),
);
files["Deaf.uxml"] = uxml('<Button text="Play" picking-mode="Ignore" /><Toggle text="On" picking-mode="Ignore" />');

let hub, client;
before(async () => {
  hub = await startHub({ headless: [project(files)] });
  client = await hub.client();
});
after(() => hub.stop());

const audit = (target, args) => client.json("ui_audit", { target, format: "json", ...args });
const rulesOf = ({ findings }) => findings.map(({ rule }) => rule);

for (const rule of Object.keys(PLANTED)) {
  test(`${rule} is found, alone, and its mended twin passes`, async () => {
    const faulty = await audit(`${rule}.uxml`);
    assert.deepEqual([faulty.passed, rulesOf(faulty)], [false, [rule]]);
    const [{ file, line, fix, name, ref }] = faulty.findings;
    assert.deepEqual([file, line], [rule === "undefined-variable" ? "Vars.uss" : `${rule}.uxml`, 3]);
    assert.ok(fix && (name === "it" || ref === null), JSON.stringify(faulty.findings));
    const mended = await audit(`${rule}-mended.uxml`);
    assert.deepEqual([mended.findings, mended.passed], [[], true]);
  });
}

for (const name of Object.keys(BY_DESIGN)) {
  test(`no fault is found in ${name}`, async () => assert.deepEqual((await audit(`${name}.uxml`)).findings, []));
}

for (const [name, [, rule, words]] of Object.entries(UNUSABLE)) {
  test(`${name} is found`, async () => {
    const { findings } = await audit(`${name}.uxml`, { theme: "runtime", background: "#FFFFFF" });
    assert.deepEqual(
      findings.map((found) => `${found.rule} ${found.name}`),
      [`${rule} it`],
    );
    assert.match(`${findings[0].message} ${findings[0].fix}`, words);
  });
}

test("no transform of a text or its parent hides that it is cut off", async () => {
  for (const selector of ["#holder", "Label"]) {
    for (const style of TRANSFORMS) {
      const { findings } = await audit("Turned.uxml", { rules: ["text-clipped"], state: { [selector]: { style } } });
      assert.deepEqual(
        findings.map(({ name }) => name),
        ["it"],
        `${selector} { ${style} }`,
      );
    }
  }
});

test("a button that no click reaches stands beside the verdict, and a toggle whose parts take it does not", async () => {
  const { notChecked } = await audit("Deaf.uxml");
  assert.equal(notChecked.length, 1);
  assert.match(notChecked[0].message, /ignore the pointer.*\(Button "Play"\)/);
});

test("a button that is all padding has zero size, and nothing else", async () => {
  const state = { "#it": { style: "width: 0; height: 0" } };
  assert.deepEqual(rulesOf(await audit("Fitted.uxml", { state })), ["zero-size"]);
});

test("text that no scrolling brings into view is cut off", async () => {
  const { findings } = await audit("Unreachable.uxml");
  assert.deepEqual(rulesOf({ findings }), ["text-clipped"]);
  assert.match(findings[0].message, /is cut off/);
  const scrolls = async (target) =>
    (await client.json("ui_explain", { target, selector: "Label", format: "json" })).layout.clippedBy.scrolls;
  assert.deepEqual([await scrolls("Unreachable"), await scrolls("a wide row that can be scrolled to")], [false, true]);
  const state = { it: { style: "white-space: normal" } };
  assert.deepEqual(rulesOf(await audit("Unreachable.uxml", { state })), []);
});

test("content that a scroll view or a list cuts off sideways is found", async () => {
  const [auto, hidden] = (await audit("Sideways.uxml")).findings.map(({ message }) => message);
  assert.match(auto, /past ScrollView by 80 points right, so .* must be scrolled sideways/);
  assert.match(hidden, /past ScrollView by 80 points right, where it cannot scroll/);
  const rows = (items) => audit("List.uxml", { state: { ListView: { items } } });
  assert.deepEqual([rulesOf(await rows(["Short", LONG])), rulesOf(await rows(["Short"]))], [["text-clipped"], []]);
});

test("an absolute place, a custom parent or a slight scale does not excuse a size that cannot fit", async () => {
  const found = async (target) => (await audit(target)).findings.map(({ rule, name }) => `${rule} ${name}`);
  assert.deepEqual(await found("Dialog.uxml"), ["overflow it"]);
  assert.deepEqual(await found("Custom.uxml"), ["overflow it"]);
  assert.deepEqual(await found("Pressed.uxml"), ["text-clipped it"]);
});

test("a box that is high enough for capitals cuts off the foot of a j", async () => {
  const { findings } = await audit("Descenders.uxml");
  assert.deepEqual(
    findings.map(({ rule, name }) => `${rule} ${name}`),
    ["text-clipped Project"],
  );
});

test("a field that is too low for one line of its text is found", async () => {
  const { findings } = await audit("Fields.uxml", { theme: "runtime" });
  assert.deepEqual(
    findings.map(({ rule, name }) => `${rule} ${name}`),
    ["text-clipped h20", "text-clipped h26"],
  );
});

test("contrast follows WCAG AA, unless one ratio is given for all text", async () => {
  const faint = async (args) =>
    (await audit("Greys.uxml", { background: "#FFFFFF", ...args })).findings.map(({ name }) => name);
  assert.deepEqual(await faint(), ["small", "nearlyLarge", "pale"]);
  assert.deepEqual(await faint({ minContrast: 3 }), ["pale"]);
});

test("the default themes pass, but not on a project's background that does not suit them", async () => {
  const themes = ["editor-dark", "editor-light", "runtime"];
  assert.deepEqual((await audit("Themed.uxml", { themes })).findings, []);
  const state = { Button: { style: "background-color: #808080" } };
  assert.deepEqual(rulesOf(await audit("Themed.uxml", { state })), ["contrast"]);
});

test("a target is as small as its panel's scale makes it", async (t) => {
  const folder = project({
    "Buy.uxml": uxml('<Button text="Buy" style="width: 60px; height: 30px; padding: 0" />'),
    "Wide.asset": `%YAML 1.1
--- !u!114 &11400000
MonoBehaviour:
  m_Script: {fileID: 19101, guid: 0000000000000000e000000000000000, type: 0}
  m_Name: Wide
  themeUss: {fileID: 0}
  m_ScaleMode: 2
  m_ReferenceResolution: {x: 1920, y: 1080}
  m_ScreenMatchMode: 0
  m_Match: 0
`,
  });
  const own = await (await startHub({ t, headless: [folder] })).client();
  const asked = { target: "Buy.uxml", panelSettings: "Wide.asset", rules: ["small-target"], format: "json" };
  const at = (width) => own.json("ui_audit", { ...asked, width });
  assert.deepEqual((await at(1920)).findings, []);
  assert.match(
    (await at(384)).findings[0].message,
    /is 60x30 points, which look like 12x6 at the panel's scale of 0\.2/,
  );
});

test("a control whose text is too long is one finding", async () => {
  assert.deepEqual(rulesOf(await audit("Toggle.uxml")), ["text-clipped"]);
});

test("a type in lower case is unknown, and the data of a custom control is not", async () => {
  const { findings } = await audit("Lower.uxml");
  assert.deepEqual(rulesOf({ findings }), ["unknown-type"]);
  assert.match(findings[0].message, /did you mean `VisualElement`/);
  const { nodes } = await client.json("ui_inspect", { target: "Lower.uxml", format: "json" });
  assert.deepEqual(nodes.map(({ type }) => type).slice(1), ["visualElement", "Label", "Dial"]);
});

test("an image that is cut short is a missing asset", async () => {
  assert.deepEqual(rulesOf(await audit("Cut.uxml")), ["missing-asset"]);
});

test("what was never shown does not pass unremarked", async () => {
  const shown = (name) => ({ states: [{ [name]: { display: true } }] });
  assert.match((await audit("Hidden.uxml", shown("#dailog"))).warnings[0], /matches no element\. Did you mean #dialog/);
  const dialog = { target: "Hidden.uxml", selector: "#dialog" };
  assert.match(await client.fails("invalid_argument", "ui_audit", dialog), /nothing to audit/);
  assert.deepEqual(rulesOf(await audit("Hidden.uxml", { ...dialog, ...shown("#dialog") })), ["contrast"]);
});

test("an overlap cites the declaration that caused it, and not one that is merely there", async () => {
  assert.match((await audit("overlap.uxml")).findings[0].fix, /margin-top: -12px \(inline, overlap\.uxml:3\)/);
  for (const [styles, cause] of [
    [{ a: "margin-bottom: -12px", b: "left: 2px" }, /margin-bottom: -12px .* on Label#a/],
    [{ a: "top: 12px", b: "margin: 0 -2px" }, /top: 12px .* on Label#a/],
    [{ b: "translate: 0 -12px; left: 2px" }, /translate: 0 -12px .* on Label#b/],
    [{ b: "--pull: -12px; margin-top: var(--pull)" }, /margin-top: var\(--pull\) .* on Label#b/],
    [{ gap: "margin: -12px 0 0" }, /margin: -12px 0 0 .* on VisualElement#gap/],
  ]) {
    const state = Object.fromEntries(Object.entries(styles).map(([name, style]) => [name, { style }]));
    assert.match((await audit("Stack.uxml", { state, rules: ["overlap"] })).findings[0].fix, cause);
  }
});

test("an invalid declaration is one finding, and hides no other on its line", async () => {
  assert.deepEqual(rulesOf(await audit("Invalid.uxml")), ["syntax"]);
  assert.deepEqual(rulesOf(await audit("Invalid.uxml", { rules: ["zero-size"] })), ["zero-size"]);
  assert.deepEqual(rulesOf(await audit("Beside.uxml")), ["syntax", "contrast"]);
});

test("the picture grows to show a finding that is scrolled away", async () => {
  const view = { target: "Scrolled.uxml", width: 320, height: 100, picture: true };
  const grown = picture((await client.call("ui_audit", view)).images[0]);
  assert.deepEqual([grown.at(260, 310), grown.at(250, 310)], ["#C800C8FF", "#FF0000FF"]);
  assert.equal(picture((await client.call("ui_audit", { ...view, fullHeight: false })).images[0]).height, 100);
});

test("a fault is reported once, with the widths that have it and its worst case", async () => {
  const { findings } = await audit("Narrow.uxml", { widths: [480, 360, 768] });
  assert.deepEqual(
    findings.map(({ name, widths }) => [name, widths]),
    [["it", [360, 480]]],
  );
  assert.match(findings[0].message, /past the viewport by 140 points right/);
  assert.match(findings[0].fix, /width: 500px \(inline, Narrow\.uxml:2\)/);
});

test("copies of a template, and all that one small box squeezes, are one finding each", async () => {
  assert.deepEqual(
    (await audit("Rows.uxml")).findings.map(({ file, count }) => [file, count]),
    [["Row.uxml", 5]],
  );
  const crowded = await audit("Crowded.uxml");
  assert.deepEqual(rulesOf(crowded), ["overflow"]);
  assert.match(crowded.findings[0].fix, /#panel in a ScrollView/);
});

test("themes, states and longer text bring out what the plain view hides", async () => {
  assert.equal((await audit("Fitted.uxml")).passed, true);
  const states = [{ "#it": { style: "height: 9px; padding: 0" } }];
  const { findings, viewsChecked } = await audit("Fitted.uxml", {
    themes: ["editor-dark", "editor-light"],
    textScale: 2,
    states,
  });
  const finding = (rule) => findings.find((found) => found.rule === rule);
  assert.deepEqual(
    [viewsChecked, finding("contrast").themes, finding("contrast").onlyWith],
    [8, ["editor-light"], undefined],
  );
  assert.ok(finding("text-clipped").onlyWith.includes("textScale 2"));
  assert.equal(finding("small-target").onlyWith[0], "states[0]");
});

test("a preview, an argument, a selector or a choice of rules silences a finding", async () => {
  assert.equal((await audit("quiet")).passed, true);
  for (const args of [{ ignore: { it: ["*"] } }, { rules: ["contrast"] }, { selector: "#it > *" }]) {
    assert.equal((await audit("Narrow.uxml", { width: 360, ...args })).passed, true);
  }
  assert.equal((await audit("contrast-mended.uxml", { minContrast: 12 })).passed, false);
});

test("the outline comes with a picture in which each finding is marked", async () => {
  const { text, images } = await client.call("ui_audit", {
    target: "overflow.uxml",
    width: 320,
    height: 100,
    picture: true,
  });
  assert.match(text, /FAILED: 1 finding in 1 view\.\n1\. overflow @\S+ overflow\.uxml:3 \(at 320\)/);
  assert.deepEqual([picture(images[0]).at(260, 10), picture(images[0]).at(250, 10)], ["#C800C8FF", "#FF0000FF"]);
});

test("bad arguments are refused", async () => {
  for (const [args, words] of [
    [{ rules: ["overflows"] }, /The rules are .*overflow/],
    [{ ignore: { "#it": ["nothing"] } }, /no rule "nothing"/],
    [{ minContrast: 22 }, /1 to 21/],
    [{ textScale: 0.5 }, /1 to 4/],
    [{ maxFindings: 5001 }, /1 to 5000/],
    [{ states: Array(32).fill({}) }, /limit is 32/],
  ]) {
    assert.match(await client.fails("invalid_argument", "ui_audit", { target: "Narrow.uxml", ...args }), words);
  }
});
