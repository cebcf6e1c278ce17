// `uihub conformance` on each of our engines, and on one that breaks the rules.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { launchBrowser } from "./support/browser.mjs";
import { connectEngine } from "./support/engine.mjs";
import { binary, repository, run, sampleProject, start, startHub, temporaryFolder } from "./support/hub.mjs";
import { startMonoHost } from "./support/mono.mjs";
import { until } from "./support/process.mjs";
import { startTampering } from "./support/tampering.mjs";
import { joinPage } from "./support/web.mjs";

function assertPassed({ code, stdout, stderr }, summary) {
  assert.equal(code, 0, stdout + stderr);
  assert.match(stdout, summary);
}

const WHOLE_LINK = /^11 checks passed, 0 failed, 0 skipped$/m;
const checkLink = (...engine) =>
  run(binary, ["conformance", "--link", "--", ...engine], { env: { UIHUB_STATE_DIR: temporaryFolder() } });

/** For an engine that the test starts itself. */
async function checkLinkOf(dial) {
  const checker = start(binary, ["conformance", "--link", "--state-dir", temporaryFolder()]);
  const [, url, token] = await checker.printed(/at (\S+) with the token (\S+)\n/);
  await dial({ url, token });
  return { code: await checker.exited, stdout: checker.stdout, stderr: checker.stderr };
}

test("the headless engine conforms", async (t) => {
  assertPassed(await checkLink(binary, "headless", sampleProject), WHOLE_LINK);
  const hub = await startHub({ t, headless: [sampleProject] });
  assertPassed(await hub.cli(["conformance"]), /^7 checks passed, 0 failed, 3 skipped$/m);
});

test("an engine in Rust dials again after the hub has refused a socket for a broken hello", async (t) => {
  const hub = await startHub({ t });
  let sent = 0;
  const { url, token } = await startTampering({ t, hub, toHub: (text) => (sent++ === 0 ? "{" : text) });
  const env = { UIHUB_STATE_DIR: temporaryFolder(), UIHUB_URL: url, UIHUB_TOKEN: token };
  const engine = start(binary, ["headless", sampleProject], { env });
  t.after(() => engine.stop());
  await engine.printed(/protocol_error[^]*has joined/, "stderr");
});

test("the Unity package's Core conforms under Mono", async (t) => {
  assertPassed(await checkLink(join(repository, "scripts/mono-host"), "--no-mdns"), WHOLE_LINK);
  const hub = await startHub({ t });
  await startMonoHost(t, { hub });
  assertPassed(await hub.cli(["conformance"]), /^10 checks passed, 0 failed, 0 skipped$/m);
});

test("a web page conforms", async (t) => {
  const browser = await launchBrowser();
  t.after(() => browser.close());
  const dial = ({ url, token }) => joinPage({ t, browser, hub: { url, tokens: { editor: token } } });
  assertPassed(await checkLinkOf(dial), WHOLE_LINK);
  const hub = await startHub({ t });
  await joinPage({ t, browser, hub });
  assertPassed(await hub.cli(["conformance"]), /^9 checks passed, 0 failed, 1 skipped$/m);
});

test("the protocol's example engine conforms, and takes steps", async (t) => {
  const example = join(repository, "protocol/example-engine.mjs");
  assertPassed(await checkLink(process.execPath, example), WHOLE_LINK);
  const hub = await startHub({ t });
  const engine = start(process.execPath, [example], { env: { UIHUB_URL: hub.url, UIHUB_TOKEN: hub.tokens.editor } });
  t.after(() => engine.stop());
  const client = await hub.client();
  await until(async () => (await client.json("ui_list_projects")).projects.length === 1, "the example to join");
  assertPassed(await hub.cli(["conformance"]), /^9 checks passed, 0 failed, 1 skipped$/m);

  await client.json("ui_interact", { steps: [{ action: "click", selector: ':text("Add")' }] });
  await client.json("run_task", { task: "ui_click", args: { text: "Add" } });
  const { nodes } = await client.json("ui_inspect", { selector: "#count", format: "json" });
  assert.equal(nodes[0].text, "2");
});

test("an engine that alters values or loses its journal fails", async (t) => {
  const hub = await startHub({ t });
  await hub.engine({ tasks: { echo: { readOnly: true, run: ({ value, n }) => ({ value: String(value), n }) } } });
  const connected = await hub.cli(["conformance"]);
  assert.equal(connected.code, 1);
  assert.match(connected.stdout, /^FAIL {2}echo returns awkward values unchanged: value 3/m);

  const link = await checkLinkOf(async (address) => {
    const engine = await connectEngine(address);
    await engine.closed;
    engine.journal.clear();
    await engine.dial();
  });
  assert.equal(link.code, 1);
  assert.match(link.stdout, /^FAIL {2}an outcome outlives its socket.*"unseen"/m);
});
