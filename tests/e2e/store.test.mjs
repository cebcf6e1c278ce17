// The hub's stores under kills, races, damage and newer versions.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { request } from "./support/http.mjs";
import { binary, run, startHub, temporaryFolder } from "./support/hub.mjs";

const cli = (stateDir, ...args) => run(binary, [...args, "--state-dir", stateDir]);
const create = (stateDir, name) => cli(stateDir, "token", "create", "--name", name, "--role", "act");
const statusFor = async (hub, token) => (await request(`${hub.url}/api/whoami`, { token })).status;

test("a kill -9 loses no token and no revocation", async (t) => {
  const hub = await startHub({ t });
  const [kept, revoked] = [await hub.token("kept", "act"), await hub.token("revoked", "act")];
  await hub.cli(["token", "revoke", "revoked"]);
  await hub.restart("SIGKILL");
  assert.deepEqual([await statusFor(hub, kept), await statusFor(hub, revoked)], [200, 401]);

  const listed = (await hub.cli(["token", "list", "--all"])).stdout;
  assert.match(listed, /^kept +act +all +\S+ +valid\nrevoked +act +all +\S+ +revoked /m);
  assert.ok(!listed.includes(kept));
});

test("commands that race to make a new store all get tokens that its hub accepts", async (t) => {
  const stateDir = join(temporaryFolder(), "new");
  const made = await Promise.all(["a", "b", "c", "d", "same", "same"].map((name) => create(stateDir, name)));
  const [loser, ...others] = made.filter(({ code }) => code !== 0);
  assert.match(loser.stderr, /already a token named `same`/);
  assert.deepEqual(others, []);
  const hub = await startHub({ t, stateDir });
  for (const { stdout } of made.filter(({ code }) => code === 0))
    assert.equal(await statusFor(hub, stdout.trim()), 200);
});

/** The offsets are from SQLite's file format: its user version is at 60, and pages are 4,096 bytes. */
const FAULTS = [
  ["text", () => Buffer.from("not a database\n".repeat(400)), /corrupt/],
  ["emptied", () => Buffer.alloc(0), /corrupt/],
  ["cut short", (bytes) => bytes.subarray(0, 6000), /corrupt/],
  ["overwritten within", (bytes) => bytes.fill(0xff, 8192, 12288), /corrupt/],
  ["newer", (bytes) => bytes.fill(99, 63, 64), /a newer uihub wrote it \(schema version 99.*update uihub/],
];

test("a corrupt or newer store is refused, and left as it is", async (t) => {
  const hub = await startHub({ t });
  await hub.stop();
  const commands = { "hub.db": ["token", "list"], "audit.db": ["call-log"] };
  for (const [name, command] of Object.entries(commands)) {
    const file = join(hub.stateDir, name);
    const sound = readFileSync(file);
    for (const [fault, apply, message] of FAULTS) {
      const faulty = apply(Buffer.from(sound));
      writeFileSync(file, faulty);
      for (const args of [["serve", "--port", "0"], command]) {
        const { code, stderr } = await cli(hub.stateDir, ...args);
        assert.equal(code, 1, `${name} ${fault}`);
        assert.match(stderr, message);
        assert.ok(stderr.includes(file), stderr);
        assert.ok(readFileSync(file).equals(faulty), `${name} ${fault} was changed`);
      }
    }
    writeFileSync(file, sound);
  }
});
