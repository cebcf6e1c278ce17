// Whole jobs, done with the tools as the guides in docs/guides describe them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startHub } from "./support/hub.mjs";
import { named, paint, picture, project, uxml, writeFiles } from "./support/screens.mjs";

test("a settings screen is built from a mock-up and mended at three widths", async (t) => {
  const target = "Assets/Settings.uxml";
  const sheet = (row, header) => `
.header { height: 40px; background-color: ${header}; }
.actions { flex-direction: row; ${row} }
.actions > Button { width: 150px; }
#apply:hover { background-color: #2060C0; }`;
  const folder = project({
    "Design/header.png": paint(720, 80, () => "#2060C0"),
    "Assets/Settings.uss": sheet("gap: 8px;", "#C02060"),
    [target]: uxml(`
      <Style src="Settings.uss" />
      <VisualElement name="header" class="header" />
      <Toggle name="music" label="Music" />
      <TextField name="player" label="Player" />
      <DropdownField name="quality" label="Quality" choices="Low,High" index="0" />
      <VisualElement class="actions">
        <Button text="Cancel" /><Button text="Reset" /><Button name="apply" text="Apply" />
      </VisualElement>`),
  });
  const agent = await (await startHub({ t, headless: [folder] })).client();
  const widths = [360, 768, 1280];

  const [webCss] = (await agent.json("ui_reload")).diagnostics;
  assert.deepEqual([webCss.file, webCss.line, /gap/.test(webCss.message)], ["Assets/Settings.uss", 3, true]);
  const before = await agent.json("ui_screenshot", { target, widths, height: 200 });
  assert.deepEqual(
    before.viewports,
    widths.map((width) => ({ width, height: 200, scale: 1 })),
  );

  const { findings } = await agent.json("ui_audit", { target, widths, rules: ["overflow"], format: "json" });
  assert.deepEqual(
    findings.map(({ name, widths }) => [name, widths]),
    [["apply", [360]]],
  );
  assert.match(findings[0].fix, /flex-wrap: wrap/);
  const mockUp = { target, selector: "#header", width: 360, against: "Design/header.png" };
  const off = await agent.json("ui_compare", mockUp);
  assert.deepEqual([off.changedShare, off.regions[0].elements[0].name], [1, "header"]);

  writeFiles(folder, { "Assets/Settings.uss": sheet("flex-wrap: wrap;", "#2060C0") });
  assert.deepEqual((await agent.json("ui_reload")).diagnostics, []);
  assert.equal((await agent.json("ui_compare", mockUp)).identical, true);
  assert.deepEqual((await agent.json("ui_audit", { target, widths, textScale: 1.4, format: "json" })).findings, []);

  const hovered = await agent.call("ui_screenshot", {
    target,
    selector: "#apply",
    state: { "#apply": { pseudo: ["hover"] } },
  });
  assert.equal(picture(hovered.images[0]).at(10, 8), "#2060C0FF");
  const steps = [
    { action: "click", selector: "#music" },
    { action: "key", key: "Tab" },
    { action: "type", selector: "#player", text: "Ada" },
    { action: "setValue", selector: "#quality", value: "High" },
  ];
  const { changes } = await agent.json("ui_interact", { target, steps });
  const valueOf = (name) =>
    changes.flatMap((change) => (change.name === name ? change.details : [])).find((d) => d.startsWith("value"));
  assert.deepEqual(["music", "player", "quality"].map(valueOf), [
    "value: false -> true",
    'value: "" -> "Ada"',
    'value: "Low" -> "High"',
  ]);
});

test("a label that is cut off and has the wrong colour is explained, tried out and mended", async (t) => {
  const target = "Assets/Shop.uxml";
  const sheet = (width) => `:root { --muted: #999999; }
.price { color: #FFD700; }
#offer .price { color: var(--muted); }
#offer {
  width: ${width};
  overflow: hidden;
  opacity: 0.9;
}`;
  const folder = project({
    "Assets/Shop.uss": sheet("90px"),
    [target]: uxml(`
      <Style src="Shop.uss" />
      <VisualElement name="offer"><Label class="price" text="Only 1,200 gold pieces today" /></VisualElement>
      <Label class="price" text="Only 5 gems" />`),
  });
  const agent = await (await startHub({ t, headless: [folder] })).client();

  assert.match(await agent.fails("ambiguous_selector", "ui_explain", { target, selector: ".price" }), /2 elements/);
  const [{ ref }] = (await agent.json("ui_inspect", { target, text: "gold", format: "json" })).nodes;
  const { properties, layout } = await agent.json("ui_explain", {
    selector: ref,
    properties: ["color"],
    format: "json",
  });
  assert.ok(layout.text.neededWidth > layout.text.availableWidth);
  assert.deepEqual(
    [layout.clippedBy.label, layout.clippedBy.cause],
    ["VisualElement#offer", "overflow: hidden (#offer, Assets/Shop.uss:6)"],
  );
  assert.match(layout.width, /^90 points: stretched .* width: 90px \(#offer, Assets\/Shop\.uss:5\)/);
  assert.match(layout.notes.join("\n"), /does not wrap[^]*#offer has opacity 0\.9/);
  const { value, source, variables, overridden } = properties.color;
  assert.deepEqual(
    [value, source.kind, source.file, source.line, source.selector],
    ["#999999", "rule", "Assets/Shop.uss", 3, "#offer .price"],
  );
  assert.deepEqual([variables[0].name, variables[0].source.line], ["--muted", 1]);
  assert.deepEqual([overridden[0].line, overridden[0].reason], [2, "less specific (10 against 110)"]);

  const size = { width: 320, height: 100 };
  const { capture } = await agent.json("ui_screenshot", { target, ...size });
  const tried = await agent.call("ui_explain", { selector: ref, state: { "#offer": { style: "width: auto" } } });
  assert.match(tried.text, /: it fits\./);
  assert.equal((await agent.json("ui_compare", { against: capture })).identical, true);

  writeFiles(folder, { "Assets/Shop.uss": sheet("auto").replace("#999999", "#FFD700") });
  const { changes, regions, images } = await agent.json("ui_compare", { against: capture });
  assert.equal(changes.find((change) => change.ref === ref).details[0], "color: #999999 -> #FFD700");
  assert.match(named(changes, "offer").details[0], /^bounds: 0,0 90x\S+ -> 0,0 320x/);
  assert.deepEqual([regions[0].elements[0].ref, images.length], [ref, 1]);
});
