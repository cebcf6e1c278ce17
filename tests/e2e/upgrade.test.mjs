// A state folder that a released version wrote opens whole.
import assert from "node:assert/strict";
import { chmodSync, cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { signIn } from "./support/dashboard.mjs";
import { request } from "./support/http.mjs";
import { startHub, temporaryFolder, until } from "./support/hub.mjs";
import { reservePort } from "./support/ports.mjs";

const released = join(import.meta.dirname, "released/version-1");
const { tokens, invites, authority, calls } = JSON.parse(readFileSync(join(released, "handed-out.json")));
const stateDir = temporaryFolder();
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
// Windows lets nobody read a file that the hub has locked.
const holding = (folder, text) =>
  filesIn(folder).filter((file) => !file.endsWith(".lock") && readFileSync(file).includes(text));

let hub, lanUrl, history;
before(async () => {
  cpSync(join(released, "state"), stateDir, { recursive: true });
  // Git keeps no such rights.
  for (const file of filesIn(stateDir)) chmodSync(file, 0o600);
  const lanPort = String(await reservePort());
  hub = await startHub({ stateDir, args: ["--lan", "--lan-address", "127.0.0.1", "--lan-port", lanPort, "--no-mdns"] });
  lanUrl = `https://127.0.0.1:${lanPort}`;
  // By the name that the release gave the command.
  history = JSON.parse((await hub.cli(["audit", "--json"])).stdout);
});
after(() => hub.stop());

test("its tokens work, and its revoked one stays revoked", async () => {
  const statuses = Object.values(tokens).map(
    async (token) => (await request(`${hub.url}/api/whoami`, { token })).status,
  );
  assert.deepEqual(await Promise.all(statuses), [200, 200, 401]);
  assert.deepEqual(hub.tokens, JSON.parse(readFileSync(join(released, "state/hub.json"))).tokens);
  const listed = (await hub.cli(["token", "list"])).stdout;
  for (const row of [/^ada +act /m, /^shop-only +look +Shop/m, /^bob +editor /m, /^carol +look /m])
    assert.match(listed, row);
});

test("its invites still reach the hub by their pin, and its authority is the same", async () => {
  const called = await hub.cli(["call", "ui_list_projects", "--invite", invites.carol, "--url", lanUrl]);
  assert.equal(called.code, 0, called.stderr);
  await hub.engine({ token: JSON.parse(Buffer.from(invites.bob.split(".")[1], "base64url")).token, name: "Bob" });
  assert.equal((await hub.cli(["ca"])).stdout.trim(), authority.trim());
});

test("its history is whole, but for the text that callers typed", async () => {
  const typed = (text) => (text?.includes("hunter2") ? null : text);
  const withoutMessage = (call) => ({ ...call, message: undefined });
  const expected = calls.map((call) => ({ ...call, task: typed(call.task), target: typed(call.target) }));
  assert.deepEqual(history.map(withoutMessage), expected.map(withoutMessage));
  assert.notDeepEqual(holding(join(released, "state"), "hunter2"), []);
  assert.deepEqual(holding(stateDir, "hunter2"), []);

  const owner = await signIn(hub);
  const picture = await until(async () => {
    const response = await owner.send("GET", "calls/1/pictures/0");
    return response.ok && Buffer.from(await response.arrayBuffer());
  });
  assert.ok(picture.equals(readFileSync(filesIn(join(released, "state/pictures"))[0])));
});

test("a requestId that it used does not run again", async () => {
  await hub.engine({ id: calls[1].projectId, name: "Shop" });
  const again = { task: "echo", args: { n: 1 }, requestId: "first", project: "Shop" };
  await (await hub.client({ token: tokens.ada })).fails("outcome_unknown", "run_task", again);
});
