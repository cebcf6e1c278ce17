// One invite for a person: it joins their engines, and lets their agents act on those alone.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startReference as attachApp } from "../conformance/appium/start.mjs";
import { launchBrowser } from "./support/browser.mjs";
import { signIn } from "./support/dashboard.mjs";
import { startFlutter } from "./support/flutter.mjs";
import { copyProject, startGodot } from "./support/godot.mjs";
import { binary, sampleProject, start, startHub, until } from "./support/hub.mjs";
import { startMonoHost } from "./support/mono.mjs";
import { joinPage } from "./support/web.mjs";

const hub = await startHub();
after(() => hub.stop());
const admin = await hub.client({ token: hub.tokens.admin });

async function person(name, role = "member") {
  const invite = (await hub.cli(["invite", "--name", name, "--role", role])).stdout.trim();
  const { token } = JSON.parse(Buffer.from(invite.split(".")[1], "base64url"));
  return { token, agent: role === "editor" ? undefined : await hub.client({ token }) };
}

const ownedBy = (name) =>
  until(async () => (await admin.json("ui_list_projects")).projects.find(({ owner }) => owner === name)?.id);

test("a member acts on their own projects, and only looks at one that lets others act", async () => {
  const [ada, bob] = [await person("ada"), await person("bob")];
  const who = { run: (_, { caller }) => [caller.member === true, caller.mayAct === true] };
  const tasks = { act: who, look: { ...who, readOnly: true } };
  const { id: project } = await hub.engine({ token: ada.token, tasks, project: { owner: "root" } });
  assert.equal(await ownedBy("ada"), project);
  assert.deepEqual(await ada.agent.task("act", {}, { project }), [true, true]);
  assert.deepEqual(await bob.agent.task("look", {}, { project }), [false, false]);
  assert.match(await bob.agent.fails("forbidden", "run_task", { project, task: "act" }), /joined with/);
  assert.deepEqual(await admin.task("act", {}, { project }), [false, true]);
});

test("what the hub kept of a member's project is theirs while others are shut out, but not in a pause", async () => {
  const cy = await person("cy");
  const engine = await hub.engine({ token: cy.token, status: { consent: "off" } });
  const saveFlow = (agent) => agent.call("ui_save_flow", { project: engine.id, name: "Buy" });
  const warnings = async (agent) => (await agent.json("ui_status", { project: engine.id })).warnings;
  assert.deepEqual([(await warnings(cy.agent)).length, (await warnings(admin)).length], [0, 1]);
  assert.match((await saveFlow(cy.agent)).text, /^not_found/);
  assert.match((await saveFlow(admin)).text, /^consent_denied/);
  engine.send({ type: "update", status: { consent: "off", paused: true } });
  await until(async () => (await warnings(cy.agent)).length === 1);
  assert.match((await saveFlow(cy.agent)).text, /^consent_denied/);
});

test("with others shut out, Activity shows a project's pictures to its member alone, until it is paused", async () => {
  const [dee, eve] = [await person("dee"), await person("eve")];
  const snap = { readOnly: true, run: (_, call) => call.pictures.push(Buffer.from("pixels")) };
  const engine = await hub.engine({ token: dee.token, status: { consent: "off" }, tasks: { snap } });
  await dee.agent.json("run_task", { project: engine.id, task: "snap" });
  const visitors = [await signIn(hub, dee.token), await signIn(hub, eve.token), await signIn(hub)];
  const { id } = await until(async () => (await visitors[0].get(`calls?pictures=true&project=${engine.id}`)).calls[0]);
  const statuses = () => Promise.all(visitors.map((visitor) => visitor.status("GET", `calls/${id}/pictures/0`)));
  assert.deepEqual(await statuses(), [200, 404, 404]);
  engine.send({ type: "update", status: { consent: "off", paused: true } });
  await until(async () => String(await statuses()) === "404,404,404");
});

test("a headless project has its invite's name as its owner, whatever that invite's role", async (t) => {
  const env = { UIHUB_URL: hub.url, UIHUB_TOKEN: (await person("build-box", "editor")).token, USER: "root" };
  const engine = start(binary, ["headless", sampleProject], { env });
  t.after(() => engine.stop());
  await ownedBy("build-box");
});

/** Each starts an engine that joins with these variables, and lets other people's agents look at most. */
const ENGINES = {
  mono: (t, env) => startMonoHost(t, { args: ["--reference", "--consent", "look"], env }),
  godot: (t, env) => startGodot({ t, path: copyProject("tests/conformance/godot"), env }),
  flutter: (t, env) => startFlutter({ t, env }),
  appium: (t, env) => attachApp({ t, hub, args: ["--url", env.UIHUB_URL, "--token", env.UIHUB_TOKEN] }),
  async web(t, { UIHUB_TOKEN: token }) {
    const browser = await launchBrowser();
    await joinPage({ t, browser, hub, html: "<button>Buy</button>", options: `token: "${token}"` });
    t.after(() => browser.close());
  },
};

for (const [name, join] of Object.entries(ENGINES)) {
  test(`${name} takes the holder of its member token for its owner`, async (t) => {
    const { token, agent } = await person(name);
    await join(t, { UIHUB_URL: hub.url, UIHUB_TOKEN: token });
    const tap = ["run_task", { project: await ownedBy(name), task: "tap_screen", args: { x: 1, y: 1 } }];
    const other = await hub.client({ token: await hub.token(`not-${name}`, "act") });
    await other.fails("consent_denied", ...tap);
    // There may be nothing to tap at that point, which an engine says only to one who may act.
    const { isError, text } = await agent.call(...tap);
    assert.ok(!isError || text.startsWith("unsupported: No UI"), text);
  });
}
