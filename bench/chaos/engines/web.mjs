// The web engine, in Chromium. A tab that crashes or is closed comes back as a new project, so `id` changes.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { launchBrowser } from "../../../tests/e2e/support/browser.mjs";
import { joinPage } from "../../../tests/e2e/support/web.mjs";
import { ledgerInMemory } from "../ledger.mjs";
import { startLine } from "../line.mjs";

async function serveLedger(t, ledger) {
  const server = createServer(async (request, response) => {
    // A tab may crash before it has said all.
    const entry = await json(request).catch(() => undefined);
    response.setHeader("access-control-allow-origin", "*").end(entry && String(ledger.note(entry.tag, entry.project)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

export async function start(t, options) {
  const [line, ledger, browser] = [await startLine(t, options), ledgerInMemory(), await launchBrowser()];
  t.after(() => browser.close());
  const app = readFileSync(join(import.meta.dirname, "../apps/counter.html"), "utf8");
  const html = app.replace("CHAOS_LEDGER", await serveLedger(t, ledger));

  let page;
  let log = "";
  async function open() {
    const hub = { url: line.url, tokens: { editor: line.token } };
    page = await joinPage({ browser, hub, html, options: 'consent: "act", button: false, tasks: { bump }' });
    page.on("pageerror", (error) => (log += `Unhandled exception: ${error.stack}\n`));
    engine.id = page.id;
  }
  t.after(() => page?.leave());
  const reopen = (end) => async () => {
    await end();
    await page.leave();
    await open();
  };
  async function crash() {
    const devTools = await page.context().newCDPSession(page);
    // It is never answered.
    devTools.send("Page.crash").catch(() => {});
    await page.waitForEvent("crash");
  }

  const faults = {
    ...line.faults,
    reloads: () => page.reload(),
    "blocks its main thread": (ms) => page.evaluate(`for (const end = Date.now() + ${ms}; Date.now() < end; );`),
    crashes: reopen(crash),
    quits: reopen(() => page.close()),
  };
  const engine = { changes: ["bump", "type"], faults, runs: ledger.runs, log: () => log };
  await open();
  return engine;
}
