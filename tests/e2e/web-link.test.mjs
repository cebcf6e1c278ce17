// A page's link to the hub: joining, reloads, tabs, its own tasks, and the protocol's frozen exchanges.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { launchBrowser } from "./support/browser.mjs";
import { repository, startHub, until } from "./support/hub.mjs";
import { joinPage, scriptedHub } from "./support/web.mjs";

const [browser, hub] = await Promise.all([launchBrowser(), startHub()]);
const anyone = await hub.client();
after(() => browser.close().then(hub.stop));

const listed = async (id) => (await anyone.json("ui_list_projects")).projects.find((project) => project.id === id);

async function open(t, options) {
  const page = await joinPage({ t, browser, hub, ...options });
  return { page, client: await hub.client({ project: page.id }) };
}

test("a page on another loopback port imports the SDK from the hub, joins, and leaves", async (t) => {
  const { page } = await open(t, { sdk: `${hub.url}/uihub.js`, options: "url: undefined" });
  const { name, engine, state } = await listed(page.id);
  assert.deepEqual([name, engine, state], ["Shop", "web", "ready"]);
  await page.evaluate(() => window.connection.close());
  await until(async () => !(await listed(page.id)));
});

test("a bad token or option rejects with its cause", async (t) => {
  const { page } = await open(t, {});
  const attempt = (options) =>
    page.evaluate((given) => window.sdk.connect(given).catch(({ code }) => code), { url: hub.url, ...options });
  assert.equal(await attempt({ token: "wrong" }), "unauthorized");
  assert.equal(await attempt({ token: hub.tokens.act }), "forbidden");
  assert.equal(await attempt({}), "invalid_argument");
  assert.equal(await attempt({ token: "x", url: "localhost:7341" }), "invalid_argument");
});

test("a page that holds the SDK itself and gives no `url` is told to give one", async (t) => {
  const page = await joinPage({ t, browser, hub, options: "url: undefined" });
  assert.equal(await page.evaluate(() => window.connection.state), "unreachable");
  assert.ok((await page.consoleMessages()).some((message) => message.text().includes("the hub's address as `url`")));
});

test("a page from an origin that is not allowed is told so, and joins once it is", async (t) => {
  const strict = await startHub();
  // With its final dot, the browser takes this name for loopback and the hub does not.
  const page = await joinPage({ t, browser, hub: strict, host: "localhost." });
  assert.equal(await page.evaluate(() => window.connection.state), "unreachable");
  assert.ok(
    (await page.consoleMessages()).some((message) => message.text().includes("--allow-origin http://localhost.:")),
  );

  await strict.stop();
  await startHub({
    t,
    stateDir: strict.stateDir,
    port: strict.port,
    args: ["--allow-origin", new URL(page.url()).origin],
  });
  await page.waitForFunction(() => window.connection.state === "connected");
});

test("a reload keeps the project, holds calls, and runs nothing twice", async (t) => {
  const options = `tasks: { charge: { description: "Charges", run() {
    localStorage.charges = Number(localStorage.charges ?? 0) + 1;
    location.href = "/bare";
    return new Promise(() => {});
  } } }`;
  const { page, client } = await open(t, { html: '<a href="/next">Next</a>', options });
  const charging = client.fails("outcome_unknown", "charge");
  await until(async () => (await listed(page.id)).state === "reloading");
  const held = client.task("find_objects", { text: "Next" });
  await page.waitForURL("**/bare");
  await page.goBack();
  await charging;
  assert.equal((await held).nodeCount, 1);
  assert.equal(await page.evaluate(() => localStorage.charges), "1");

  assert.equal((await client.task("ui_click", { text: "Next" })).path, "body/a");
  await page.waitForURL("**/next");
  assert.equal(await page.evaluate(async () => (await window.joined).id), page.id);
});

test("a page that unloads during a wait ends the run", async (t) => {
  const { page, client } = await open(t, { html: '<button onclick="window.isClicked = true">Go</button>' });
  const steps = [
    { action: "click", selector: "button" },
    { action: "waitFor", selector: "#never", timeoutMs: 30_000 },
  ];
  const failure = client.fails("stale_target", "ui_interact", { steps });
  await page.waitForFunction("window.isClicked");
  await page.reload();
  assert.match(await failure, /steps\[1]: .*page unloaded/);
});

test("a closed tab leaves once its wait is over", async (t) => {
  const { page } = await open(t, { options: "reloadWithinMs: 0" });
  await page.goto("about:blank");
  await until(async () => !(await listed(page.id)));
});

test("a duplicated tab is a project of its own, even if it copied the session", async (t) => {
  const { page, client } = await open(t, { html: "<p>Tab" });
  const home = page.url();
  const duplicate = async () =>
    (await Promise.all([page.waitForEvent("popup"), page.evaluate(() => void window.open(location.href))]))[0];
  const idOf = async (tab) =>
    (await tab.waitForFunction(() => window.connection?.state === "connected" && window.connection.id)).jsonValue();
  const twin = await idOf(await duplicate());
  assert.notEqual(twin, page.id);

  await page.goto(`${home}bare`);
  const copy = await duplicate();
  await page.goto(home);
  assert.equal(await idOf(page), page.id);
  await copy.goto(home);
  await until(async () => (await idOf(copy)) !== page.id);
  await page.evaluate(() => (document.title = "Original"));
  assert.equal((await client.task("scene_traverse")).scene, "Original");
  assert.equal((await listed(twin)).state, "ready");
});

test("a page's own task is an MCP tool with checked arguments and a safe result", async (t) => {
  const { page, client } = await open(t, { html: "<p>Text" });
  await page.evaluate(() => {
    const properties = { coins: { type: "integer", minimum: 1 }, note: { type: "string", default: "gift" } };
    window.removeTask = window.connection.registerTask("give_coins", {
      description: "Gives coins",
      inputSchema: { type: "object", properties, required: ["coins"] },
      run(args) {
        if (args.coins > 99) throw new window.sdk.Failure("too_generous", "Give fewer.");
        return {
          ...args,
          ratio: NaN,
          where: document.querySelector("p"),
          tags: new Set(["a"]),
          huge: args.coins === 50 ? Array(1e7).fill("text") : undefined,
        };
      },
    });
    window.connection.registerTask("ui_inspect", { description: "Shadows a tool", run() {} });
  });
  await until(async () => (await client.tools()).some(({ name }) => name === "give_coins"));
  assert.deepEqual(await client.task("give_coins", { coins: "2" }), {
    coins: 2,
    note: "gift",
    ratio: "NaN",
    where: { path: "body/p" },
    tags: ["a"],
  });
  assert.match(await client.fails("invalid_argument", "give_coins"), /coins/);
  assert.match(await client.fails("invalid_argument", "give_coins", { coins: 0 }), /`coins` must be at least 1/);
  await client.fails("too_generous", "give_coins", { coins: 100 });
  assert.ok((await client.call("give_coins", { coins: 50 })).text.length < 40_000);
  await until(async () => (await client.task("read_logs", { text: "ui_inspect was refused" })).entries.length === 1);

  await page.evaluate(() => window.connection.setConsent("look"));
  await client.fails("consent_denied", "give_coins", { coins: 1 });
  await page.evaluate(() => window.removeTask());
  await until(async () => !(await client.tools()).some(({ name }) => name === "give_coins"));
});

test("the page plays its part in every frozen exchange, with its token outside the URL", async (t) => {
  const scripted = await scriptedHub(t);
  let [, peer] = await Promise.all([joinPage({ t, browser, hub: scripted }), scripted.accept()]);
  assert.deepEqual(
    [peer.request.url, peer.request.headers["sec-websocket-protocol"]],
    ["/link", "uihub, uihub.token.the.token"],
  );
  const { session } = peer.hello;

  for (const { name, steps } of JSON.parse(
    readFileSync(join(repository, "protocol/fixtures/exchanges.json"), "utf8"),
  )) {
    for (const step of steps) {
      if (step.hub) peer.send(step.hub);
      if (step.engine) assert.partialDeepStrictEqual(await peer.next(), step.engine, name);
      if (step.drop) {
        peer.socket.terminate();
        peer = await scripted.accept();
        assert.equal(peer.hello.session, session);
      }
    }
  }
});

test("a page redials a hub that has gone silent", async (t) => {
  const scripted = await scriptedHub(t, 100);
  const [, first] = await Promise.all([joinPage({ t, browser, hub: scripted }), scripted.accept()]);
  assert.equal((await scripted.accept()).hello.session, first.hello.session);
});
