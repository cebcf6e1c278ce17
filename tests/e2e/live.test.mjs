// The live view's rules, on its socket: with a scripted game, and with each engine's reference screen.
import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { Failure } from "./support/engine.mjs";
import { startHub, temporaryFolder, until } from "./support/hub.mjs";
import { centreOf, watchLive } from "./support/live.mjs";
import { blankPng } from "./support/pictures.mjs";

const TARGET = "live:game.1";
const box = (y) => ({ x: 0, y, width: 64, height: 20 });
const NODES = [
  { ref: "@game.0", type: "Root", bounds: { ...box(0), height: 64 } },
  { ref: "@game.1", parent: 0, type: "Button", name: "buy", role: "button", text: "Buy", bounds: box(0) },
  {
    ref: "@game.2",
    parent: 0,
    type: "Field",
    name: "pin",
    role: "textInput",
    value: "[redacted]",
    focused: true,
    bounds: box(20),
  },
];
const BUY = centreOf(box(0));

/** Each of its pictures differs from the last, and ends in its number. It enforces consent as engines do. */
async function startGame(hub, memberToken) {
  const game = { views: [], inputs: [], consent: "act", isPaused: false, beforeView: () => {} };
  const frame = { width: 64, height: 64, scale: 1, traits: { capturable: true }, nodes: NODES };
  const snapshot = { version: "1", frame };
  const guarded = (answer) => async (params, call) => {
    const isOwner = memberToken ? call.caller.member : call.caller.local;
    const isAllowed = isOwner || game.consent === "act" || game.consent === call.effect;
    if (game.isPaused || !isAllowed) throw new Failure("consent_denied", "The owner does not allow that.");
    return answer(params, call);
  };
  const status = () => ({
    consent: game.isPaused ? "off" : game.consent,
    paused: game.isPaused,
    windows: [{ id: TARGET, title: "Game" }],
  });
  const methods = {
    "ui.targets": guarded(() => ({ live: [{ id: TARGET, name: "Game" }] })),
    "ui.watch": guarded(({ seen, withinMs }) =>
      seen ? new Promise((resolve) => setTimeout(resolve, Math.min(withinMs, 50), { version: "1" })) : snapshot,
    ),
    "ui.view": guarded(async (_, call) => {
      const number = game.views.push(call.caller);
      await game.beforeView();
      call.pictures.push(pictureNumber(number));
      return { frames: [{ ...frame, pieces: [{ x: 0, y: 0, width: 64, height: 64, blob: 0 }] }] };
    }),
    "ui.input": guarded(({ input }) => game.inputs.push(input) && { snapshot }),
  };
  const engine = await hub.engine({
    token: memberToken ?? hub.tokens.editor,
    methods,
    status: status(),
    record: false,
  });
  game.change = (changes) => Object.assign(game, changes) && engine.send({ type: "update", status: status() });
  return Object.assign(game, { engine, project: engine.id, target: TARGET });
}

const pictureNumber = (number) => Buffer.concat([blankPng(64, 64), Buffer.from(`frame-${number}`)]);
const numberOf = ({ files }) => Number(/frame-(\d+)$/.exec(files[0]?.toString("latin1"))?.[1]);
const shown = (viewer, count) => until(() => viewer.screens[count]);

async function setUp(t) {
  const hub = await startHub({ t });
  const game = await startGame(hub);
  const watch = (options) => watchLive({ t, hub, project: game.project, target: TARGET, ...options });
  return { hub, game, watch };
}

/** A second game's frames are the clock by which nothing is seen to happen. */
async function letFramesPass(t, hub) {
  const clock = await watchLive({ t, hub, ...(await startGame(hub)) });
  await shown(clock, 12);
}

describe("the live view", { concurrency: true }, () => {
  test("frames are shared, dropped for a slow viewer, taken only for a viewer, and never stored", async (t) => {
    const { hub, game, watch } = await setUp(t);
    const [owner, guest, slow] = [
      await watch(),
      await watch({ token: await hub.token("ada", "look") }),
      await watch({ isSlow: true }),
    ];
    await shown(slow, 0);
    await shown(owner, owner.screens.length + 10);
    const ownersNumbers = owner.screens.map(numberOf);
    assert.ok(guest.screens.filter((screen) => ownersNumbers.includes(numberOf(screen))).length >= 5);
    assert.equal(slow.screens.length, 1);
    const newest = game.views.length;
    slow.send({ type: "next" });
    assert.ok((await until(() => slow.screens[1] && numberOf(slow.screens[1]))) >= newest - 1);
    assert.ok(game.views.every(({ mayAct }) => !mayAct));
    await until(() => owner.presence.watching.some(({ name }) => name === "ada"));

    // The one who stays does not ask for more.
    owner.close();
    guest.close();
    await letFramesPass(t, hub);
    const taken = game.views.length;
    await letFramesPass(t, hub);
    assert.equal(game.views.length, taken);

    await hub.stop();
    const files = readdirSync(hub.stateDir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    assert.deepEqual(
      files.filter((file) => readFileSync(join(file.parentPath, file.name)).includes("frame-")),
      [],
    );
  });

  test("however many watch, the game has one picture to take at a time, and an agent is served meanwhile", async (t) => {
    const { hub, game, watch } = await setUp(t);
    game.beforeView = () => new Promise(() => {});
    await Promise.all([watch(), watch(), watch()]);
    await until(() => game.views.length > 0);
    await (await hub.client()).json("ui_interact", { steps: [{ action: "click", selector: "#buy" }] });
    assert.deepEqual([game.inputs.length, game.views.length], [1, 1]);
  });

  test("input needs the role, and is logged without what was typed", async (t) => {
    const { hub, game, watch } = await setUp(t);
    const [looker, actor] = [
      await watch({ token: await hub.token("lou", "look") }),
      await watch({ token: await hub.token("ada", "act") }),
    ];
    assert.equal((await looker.tap(BUY)).failure.code, "forbidden");
    assert.deepEqual(game.inputs, []);

    const { recorded } = await actor.input({ kind: "text", text: "swordfish" }, true);
    assert.deepEqual(game.inputs, [{ action: "type", ref: "@game.2", text: "swordfish", clear: false }]);
    assert.equal(recorded.steps[0].passwordOf, "pin");
    assert.equal((await actor.input({ kind: "text", text: "x".repeat(10_001) })).failure.code, "invalid_argument");
    await until(() => looker.presence?.acting.length > 0);
    assert.deepEqual([looker.presence.acting, actor.presence.acting], [[{ name: "ada", agent: "dashboard" }], []]);

    actor.close();
    const log = await until(async () => {
      const { stdout } = await hub.cli(["call-log", "--json"]);
      return stdout.includes("live_watch") && stdout;
    });
    assert.match(log, /live_type/);
    assert.match(log, /live_click.*forbidden|forbidden.*live_click/s);
    assert.doesNotMatch(log + hub.process.stderr, /swordfish/);
  });

  test("consent, a pause and a revoked token each take effect at once", async (t) => {
    const { hub, game, watch } = await setUp(t);
    const [owner, guest] = [await watch(), await watch({ token: await hub.token("ada", "act") })];
    await shown(guest, 0);
    game.change({ consent: "look" });
    assert.equal((await guest.tap(BUY)).failure.code, "consent_denied");
    assert.equal((await owner.tap(BUY)).type, "sent");

    game.change({ consent: "off" });
    await until(() => guest.unseen?.code === "consent_denied");
    const seen = guest.screens.length;
    await shown(owner, owner.screens.length + 5);
    assert.equal(guest.screens.length, seen);

    game.change({ consent: "act", isPaused: true });
    await until(() => owner.unseen?.code === "consent_denied");
    assert.equal((await owner.tap(BUY)).failure.code, "consent_denied");
    game.change({ isPaused: false });
    await shown(guest, seen);
    assert.equal(game.inputs.length, 1);

    await hub.cli(["token", "revoke", "ada"]);
    await guest.closed;
  });

  test("with others shut out, a member alone sees their project, until it is paused", async (t) => {
    const hub = await startHub({ t });
    const [own, another] = [await hub.token("ada", "member"), await hub.token("bob", "member")];
    const game = await startGame(hub, own);
    const watch = (token) => watchLive({ t, hub, token, project: game.project, target: TARGET });
    // The first is the admin at the hub's own machine.
    const [others, ada] = [[await watch(), await watch(another)], await watch(own)];
    await Promise.all([...others, ada].map((viewer) => shown(viewer, 0)));

    game.change({ consent: "off" });
    const taken = game.views.length;
    await until(() => others.every(({ unseen }) => unseen?.code === "consent_denied"));
    await shown(ada, ada.screens.length + 5);
    assert.equal((await ada.tap(BUY)).type, "sent");
    assert.ok(others.every(({ screens }) => numberOf(screens.at(-1)) <= taken));
    assert.ok(game.views.every(({ mayAct }) => !mayAct));

    game.change({ isPaused: true });
    await until(() => ada.unseen?.code === "consent_denied");
    game.change({ consent: "look", isPaused: false });
    await until(() => [...others, ada].every(({ unseen }) => !unseen));
  });

  test("a token that is limited to another project, or has 16 views open, is shown nothing", async (t) => {
    const { hub, watch } = await setUp(t);
    const outsider = await watch({ token: await hub.token("out", "act", "--project", "Other") });
    await outsider.closed;
    assert.deepEqual([outsider.unseen.code, outsider.screens], ["unknown_project", []]);
    const viewers = await Promise.all(Array.from({ length: 17 }, () => watch({ isSlow: true })));
    await until(() => viewers.every(({ screens, unseen }) => screens.length > 0 || unseen));
    assert.deepEqual(
      viewers.flatMap(({ unseen }) => unseen?.code ?? []),
      ["overloaded"],
    );
  });

  test("a replay holds the app against other people's input, until it is stopped", async (t) => {
    const { hub, game, watch } = await setUp(t);
    const [tester, other] = [await watch({ token: await hub.token("tess", "act") }), await watch()];
    const steps = [{ action: "expect", fields: { selector: "#never", timeoutMs: 30_000 } }];
    const replay = tester.do({ type: "replay", flow: { name: "Wait", allowLogs: [], steps } });
    assert.match(await until(() => other.presence?.holder), /tess.*Wait/);
    assert.equal((await other.tap(BUY)).failure.code, "held");
    await shown(other, other.screens.length + 2);
    tester.send({ type: "stopReplay" });
    assert.equal((await replay).trace.status, "stopped");
    await until(() => !other.presence.holder);
    assert.equal((await other.tap(BUY)).type, "sent");
    assert.equal(game.inputs.length, 1);
  });

  test("an edited step that is wrong is named, and the hub's own environment is out of a flow's reach", async (t) => {
    const { game, watch } = await setUp(t);
    const viewer = await watch();
    const replay = (...steps) => viewer.do({ type: "replay", flow: { name: "F", allowLogs: ["x"], steps } });
    const typing = { action: "type", fields: { selector: "#pin", text: "${secret.PATH}" } };
    assert.match(
      (await replay(typing, { action: "click", fields: { selector: "#a >" } })).failure.message,
      /^step 2: /,
    );
    assert.equal((await replay(typing)).trace.status, "passed");
    assert.deepEqual(
      game.inputs.map(({ text }) => text),
      ["${secret.PATH}"],
    );
  });
});

for (const engine of ["godot", "flutter", "mono", "appium"]) {
  test(`${engine}: what a person does at the picture becomes a flow that uihub test passes`, async (t) => {
    const hub = await startHub({ t });
    const { startReference } = await import(`../conformance/${engine}/start.mjs`);
    const { project } = await startReference({ t, hub });
    const { targets } = await (await hub.client({ project })).json("ui_list_targets");
    const viewer = await watchLive({ t, hub, project, target: targets.find(({ mode }) => mode === "live").id });
    await until(() => viewer.screens.at(-1)?.files.length > 0, "a picture");

    const flow = { name: "By hand", allowLogs: [], steps: [] };
    const keep = ({ recorded, failure }) => {
      assert.deepEqual([failure, recorded?.note], [undefined, null]);
      flow.steps.push(...recorded.steps);
      flow.target = recorded.target;
    };
    const placeOf = async (word) => centreOf((await viewer.find(word)).bounds);
    const tap = async (word) => keep(await viewer.tap(await placeOf(word), true));
    const check = async (word, text) => {
      await viewer.find(text);
      const [first] = (await viewer.do({ type: "pick", element: (await viewer.find(word)).ref })).picked.assertions;
      assert.deepEqual(first.fields, { selector: word, text });
      flow.steps.push(first);
    };
    await tap("#reset");
    await tap("#buy");
    await check("#gold", "75");
    await tap("#note");
    keep(await viewer.input({ kind: "text", text: "Hé" }, true));
    await check("#status", "Note: Hé");
    const { x, y, width, height } = (await viewer.find("#volume")).bounds;
    const drag = {
      action: "gesture",
      at: centreOf({ x, y, width, height }),
      dx: width / 2,
      dy: 0,
      durationMs: 100,
      mouse: true,
    };
    keep(await viewer.input({ kind: "exact", input: drag }, true));
    await check("#status", "Volume 10");
    keep(await viewer.input({ kind: "wheel", at: await placeOf("Item 2"), dx: 0, dy: 3000 }, true));
    await tap("Item 30");
    await check("#status", "Picked Item 30");
    assert.deepEqual(
      flow.steps.map(({ action }) => action).filter((action) => action !== "expect"),
      ["click", "click", "click", "type", "setValue", "scroll", "click"],
    );

    const { fileName, yaml } = await (await viewer.user.send("POST", "flow-file", flow)).json();
    const file = join(temporaryFolder(), fileName);
    writeFileSync(file, yaml);
    const { code, stdout, stderr } = await hub.cli(["test", file, "--project", project]);
    assert.equal(code, 0, yaml + stdout + stderr);
  });
}
