// How a real Godot game joins a hub, whom it trusts, and what it does when the link breaks.
import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { once } from "node:events";
import { test } from "node:test";
import { WebSocketServer } from "ws";
import { copyProject, joinGodot, startGodot } from "./support/godot.mjs";
import { startHub, until } from "./support/hub.mjs";
import { startRelay } from "./support/relay.mjs";
import { startSquatter } from "./support/squatter.mjs";
import { startTeamHub } from "./support/team-hub.mjs";

const path = copyProject("tests/godot/lab");
const linesOf = (game) => game.stdout.match(/^uihub: .*$/gm);
const listed = async (client) => (await client.json("ui_list_projects")).projects;

test("a game that starts before its hub says so once, joins later, and outlasts a restart", async (t) => {
  const hub = await startHub({ t });
  await hub.process.stop("SIGKILL");
  const game = startGodot({ t, hub, path });
  await game.printed(/No hub answers/);
  for (const bumps of [1, 2]) {
    await hub.restart();
    const client = await hub.client();
    await until(async () => (await listed(client)).length === 1);
    assert.equal(await client.task("bump"), bumps);
  }
  assert.match(linesOf(game)[1], /Joined/);
  assert.equal(game.stderr, "");
});

test("a change whose answer was lost happens once", async (t) => {
  const hub = await startHub({ t });
  const relay = await startRelay(t, hub.port);
  const env = { UIHUB_URL: relay.url, UIHUB_TOKEN: await hub.token("game", "editor"), UIHUB_OTHERS: "act" };
  const { game, client } = await joinGodot({ t, hub, path, env });
  relay.mute();
  const answer = client.task("bump_and_hang", { milliseconds: 0 });
  await game.printed(/bumped 1/);
  relay.cut();
  assert.equal(await answer, 1);
  assert.equal(await client.task("count"), 1);
});

test("an input that the game's quitting cuts short is not reported as done", async (t) => {
  const hub = await startHub({ t });
  async function quitBy(step) {
    const { client } = await joinGodot({ t, hub, path, env: { UIHUB_NAME: step.selector } });
    await client.task("stage", { what: "exits" });
    const { isError, text } = await client.call("ui_interact", { steps: [step] });
    return isError ? text.split(":")[0] : "done";
  }
  const steps = [
    { action: "type", selector: "#field", text: "never typed" },
    { action: "click", selector: "#plain" },
    { action: "click", selector: "#eager" },
  ];
  assert.deepEqual(await Promise.all(steps.map(quitBy)), ["outcome_unknown", "outcome_unknown", "done"]);
});

test("a team's agents may only look until the game allows more, and a pause binds the owner too", async (t) => {
  const team = await startTeamHub(t);
  const { client: teammate } = await joinGodot({ t, hub: team.hub, path, env: { UIHUB_INVITE: team.invite() } });
  assert.equal(await teammate.task("count"), 0);
  await teammate.fails("consent_denied", "run_task", { task: "bump" });
  await teammate.fails("consent_denied", "ui_interact", { steps: [{ action: "key", key: "Enter" }] });
  await teammate.task("view_component", { path: "Lab", member: "costly" });
  assert.equal(await teammate.task("count"), 0);

  const { game, client: owner } = await joinGodot({ t, hub: await startHub({ t }), path });
  const hanging = owner.fails("cancelled", "run_task", { task: "bump_and_hang", args: { milliseconds: 60_000 } });
  await game.printed(/bumped 1/);
  await owner.task("pause_agents");
  await hanging;
  assert.match(await owner.fails("consent_denied", "run_task", { task: "count" }), /paused/);
});

test("only the pinned key is trusted, an RSA one too, and each refusal is one line", async (t) => {
  const team = await startTeamHub(t, "--key-type", "rsa");
  const refused = async (invite, reason) => {
    const game = startGodot({ t, path, env: { UIHUB_INVITE: invite } });
    await game.printed(reason);
    await game.stop();
    assert.equal(linesOf(game).length, 1);
  };
  await refused(team.invite({ pin: "0".repeat(64) }), /key .* is not the trusted one/);
  await refused(team.invite({ pin: undefined }), /key .* is not the trusted one/);
  await refused(team.invite({ token: "uh.not.valid" }), /refused the token/);
  await refused(team.invite().slice(0, 99), /damaged or cut short/);
  assert.deepEqual(await listed(await team.hub.client()), []);

  const wrapped = ` ${team.invite().replace(/.{70}/g, "$&\r\n")}\n`;
  const { game } = await joinGodot({ t, hub: team.hub, path, env: { UIHUB_INVITE: wrapped } });
  await team.hub.cli(["token", "revoke", "ada"]);
  await game.printed(/refused/);
});

test("what has taken a stopped hub's port gets no token", async (t) => {
  const hub = await startHub({ t });
  await hub.process.stop("SIGKILL");
  const squatter = await startSquatter(t, hub.port);
  const game = startGodot({ t, hub, path });
  await game.printed(/did not prove that it is the hub/);
  await until(() => squatter.heard.length >= 3);
  assert.ok(!squatter.heard.join().includes(hub.tokens.editor.split(".").at(-1)));
  assert.equal(linesOf(game).length, 1);
});

test("broken messages cost one line, and a stalled game answers pings and drops what has expired", async (t) => {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  await once(server, "listening");
  t.after(() => server.close());
  const env = { UIHUB_URL: `http://127.0.0.1:${server.address().port}`, UIHUB_TOKEN: "uh.id.key", UIHUB_OTHERS: "act" };
  const game = startGodot({ t, path, env });
  const [socket, { url }] = await once(server, "connection");
  const heard = [];
  socket.on("message", (data) => heard.push(JSON.parse(data))).on("error", () => {});
  const send = (message) => socket.send(JSON.stringify(message));
  const answer = (id) => until(() => heard.find((message) => message.id === id));
  const call = (id, params, more) => send({ type: "call", id, method: "task.run", params, caller: {}, ...more });
  const challenge = new URL(url, "ws://hub").searchParams.get("challenge");
  send({ type: "proof", proof: createHmac("sha256", "key").update(challenge).digest("base64") });
  await until(() => heard.some(({ type }) => type === "hello"));
  send({ type: "welcome", protocol: 1, hub: { name: "Mock" }, pingIntervalMs: 60_000 });

  const broken = ["{", "[]", "", "[".repeat(100_000), '{"type":7}', '{"type":"call"}', '{"type":"ping","seq":"x"}'];
  for (const text of [...broken, Buffer.from("binary")]) socket.send(text);
  send({ type: "later" });
  call("typed", { name: 5 });
  call("newer", {}, { method: "ui.later" });
  assert.equal((await answer("typed")).error.code, "invalid_argument");
  assert.equal((await answer("newer")).error.code, "unsupported");

  call("stall", { name: "stall", args: { milliseconds: 3000 } });
  await until(() => heard.some(({ stallMs }) => stallMs >= 2000));
  call("late", { name: "bump" }, { startWithinMs: 1 });
  assert.equal((await answer("late")).error.code, "expired");
  call("count", { name: "count" });
  assert.equal((await answer("count")).value, 0);
  assert.equal(linesOf(game).filter((line) => /cannot be read/.test(line)).length, 1);
  assert.equal(game.stderr, "");
});
