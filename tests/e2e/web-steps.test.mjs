// The hub's step runner on a page in a real browser: finding, waiting, expecting, and running each step once.
import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { launchBrowser } from "./support/browser.mjs";
import { startHub, until } from "./support/hub.mjs";
import { startRelay } from "./support/relay.mjs";
import { joinPage, joinScriptedHub } from "./support/web.mjs";

const [browser, hub] = await Promise.all([launchBrowser(), startHub()]);
after(() => browser.close().then(hub.stop));

/** Notes in `window.calls` each call that the hub makes, and in `window.clicks` the id of each element clicked. */
const SPY = `<script>
  window.calls = [];
  window.clicks = [];
  addEventListener("click", ({ target }) => clicks.push(target.closest("[id]")?.id), true);
  window.WebSocket = class extends WebSocket {
    constructor(...args) {
      super(...args);
      this.addEventListener("message", ({ data }) => data.includes('"type":"call"') && calls.push(JSON.parse(data)));
    }
  };
</script>`;
/** Headless Chromium hides no tab, so the page is told that it is hidden and gets no frames. */
const AS_HIDDEN = `<script>
  Object.defineProperty(document, "hidden", { value: true });
  window.requestAnimationFrame = () => 0;
</script>`;

async function open(t, html, more = {}) {
  const page = await joinPage({ t, browser, hub, html: SPY + html, ...more });
  const client = await hub.client({ project: page.id });
  return {
    page,
    client,
    run: (...steps) => client.json("ui_interact", { steps }),
    fails: (code, ...steps) => client.fails(code, "ui_interact", { steps }),
    /** Resolves once a run has found that it must wait. */
    waiting: () => until(() => page.evaluate(() => window.calls.some(({ params }) => params.withinMs > 0))),
  };
}

const click = (selector, more) => ({ action: "click", selector, ...more });
const expect = (selector, more) => ({ action: "expect", selector, ...more });
const PATIENT = { timeoutMs: 30_000 };
const AT_ONCE = { timeoutMs: 0 };

describe("a step waits for its element", () => {
  const SLIDE =
    "<style>@keyframes slide { to { translate: 600px } } #go { animation: slide 1s linear infinite }</style>";
  const obstacles = {
    late: ["", `document.body.insertAdjacentHTML("beforeend", '<button id="go">Go</button>')`, "no_match", /#go/],
    hidden: ['<button id="go" hidden>Go</button>', "go.hidden = false", "not_interactable", /is hidden/],
    disabled: ['<button id="go" disabled>Go</button>', "go.disabled = false", "not_interactable", /is disabled/],
    covered: [
      '<button id="go">Go</button><div id="veil" style="position: fixed; inset: 0"></div>',
      "veil.remove()",
      "covered",
      /div#veil/,
    ],
    "moved by CSS": [
      `${SLIDE}<button id="go">Go</button>`,
      "go.style.animation = 'none'",
      "not_interactable",
      /moving/,
    ],
    "moved by CSS in a hidden tab": [
      `${AS_HIDDEN}${SLIDE}<button id="go">Go</button>`,
      "go.style.animation = 'none'",
      "not_interactable",
      /moving/,
    ],
    "moved by a script": [
      `<button id="go">Go</button><script>
        const move = (x) => { go.style.translate = x % 600 + "px"; window.frame = requestAnimationFrame(() => move(x + 1)); };
        move(0);
      </script>`,
      "cancelAnimationFrame(frame)",
      "not_interactable",
      /moving/,
    ],
  };
  for (const [name, [html, remedy, code, cause]] of Object.entries(obstacles)) {
    test(`that is ${name}, and says so if it stays that way`, async (t) => {
      const { page, run, fails, waiting } = await open(t, html);
      assert.match(await fails(code, click("#go", { timeoutMs: 200 })), cause);
      await page.evaluate("calls.length = 0");
      const running = run(click("#go", PATIENT));
      await waiting();
      assert.deepEqual(await page.evaluate("clicks"), []);
      await page.evaluate(remedy);
      await running;
      assert.deepEqual(await page.evaluate("clicks"), ["go"]);
    });
  }

  test("that the step before it has set sliding", async (t) => {
    const { page, run } = await open(
      t,
      `<button id="open" onclick="window.slide = go.animate({ translate: '400px' }, { duration: 400, fill: 'forwards' })">Open</button>
      <button id="go" onclick="window.place = this.getBoundingClientRect().x - offsetLeft">Go</button>`,
    );
    await run(click("#open"), click("#go", PATIENT));
    assert.ok((await page.evaluate("place")) > 399);
  });

  test("but input that was delivered and failed is not sent again", async (t) => {
    const { page, fails } = await open(t, '<input id="locked" type="checkbox" onclick="return false">');
    await fails("not_interactable", { action: "setValue", selector: "#locked", value: "true", ...PATIENT });
    assert.deepEqual(await page.evaluate("clicks"), ["locked"]);
  });
});

describe("ui.watch", () => {
  const html = `<style id="sheet"></style><p id="line">Text</p><input id="field"><input id="box" type="checkbox">
    <div id="host"></div><iframe id="frame" srcdoc="<p>Inner"></iframe>
    <div id="list" style="height: 50px; overflow: auto"><p style="height: 500px">Long</p></div>
    <script>host.attachShadow({ mode: "open" }).innerHTML = "<p>Shadow</p>"</script>`;
  const changes = [
    "line.firstChild.data = 'New'",
    "host.shadowRoot.firstChild.textContent = 'New'",
    "frame.contentDocument.body.append('New')",
    "field.value = 'New'",
    "box.checked = true",
    "field.focus()",
    "list.scrollTop = 100",
    "void line.animate({ translate: '100px' }, { duration: 0, fill: 'forwards' })",
    "sheet.sheet.insertRule('#line { height: 99px }')",
    (page) => page.setViewportSize({ width: 500, height: 400 }),
  ];
  for (const [tab, prelude] of Object.entries({ shown: "", hidden: AS_HIDDEN })) {
    test(`notices each kind of change in a ${tab} tab`, async (t) => {
      const { page, call, target } = await joinScriptedHub({ t, browser, html: prelude + html });
      let { version } = await call("ui.watch", { target });
      assert.equal((await call("ui.watch", { target, seen: version, withinMs: 20 })).frame, undefined);
      for (const change of changes) {
        // Far longer than the test may take, so only a change can end it.
        const watching = call("ui.watch", { target, seen: version, withinMs: 3_600_000 });
        await call("ui.targets", {});
        await (typeof change === "string" ? page.evaluate(change) : change(page));
        const seen = await watching;
        assert.ok(seen.frame && seen.version !== version, String(change));
        ({ version } = seen);
      }
    });
  }

  test("costs a page at rest a call or two, however long the wait", async (t) => {
    const { page, fails } = await open(t, "<p>Still</p>");
    await fails("timeout", { action: "waitFor", selector: "#never", timeoutMs: 600 });
    assert.ok((await page.evaluate("calls.length")) <= 3);
  });
});

test("a ready click takes at most three round trips", async (t) => {
  const { page, run } = await open(t, '<button id="go">Go</button>');
  await run(click("#go"));
  const methods = await page.evaluate(() => window.calls.map(({ method }) => method));
  assert.ok(methods.length <= 3, methods.join());
  assert.deepEqual(await page.evaluate("clicks"), ["go"]);
});

test("elements are found by their text, label and role", async (t) => {
  const { page, client, run } = await open(
    t,
    `<h1 id="title">Pay</h1><button id="pay"><span>Pay</span></button><button id="later">Pay later</button>
    <button id="flex" style="display: flex"><b>Add</b><b>two</b></button><button id="icon"><img alt="Close" width="9" height="9"></button>
    <div id="aria" role="button" aria-label="Help">?</div><a id="tip" href="#" title="Top">^</a>
    <span id="name" hidden>Coupon</span><input id="coupon" aria-labelledby="name"><input id="city" placeholder="City">
    <label>Street <input id="street"></label><label for="mail">Email</label><input id="mail">
    <svg width="40" height="40"><rect id="north" width="20" height="20"/></svg>`,
  );
  const ids = {
    'button:text("Pay")': "pay",
    ':role(button):contains("LATER")': "later",
    'button:text("Add two")': "flex",
    'button:text("Close")': "icon",
    ':text("Help")': "aria",
    ':text("Top")': "tip",
    'input:text("Coupon")': "coupon",
    ':text("City")': "city",
    ':text("Street")': "street",
    ':role(textInput):text("Email")': "mail",
    ":role(button):nth(1)": "later",
    "svg #north": "north",
  };
  await run(...Object.keys(ids).map((selector) => click(selector)));
  assert.deepEqual(await page.evaluate("clicks"), Object.values(ids));

  const state = { ':text("Pay later")': { text: "Soon" } };
  const { nodes } = await client.json("ui_inspect", { format: "json", selector: ":has(img):role(button)", state });
  assert.equal(nodes[0].name, "icon");
  assert.match((await client.call("ui_inspect", { state })).text, /Soon/);
});

test("expect holds texts, values and states to what is there", async (t) => {
  const { run, fails } = await open(
    t,
    `<p id="total">Total: <b>25</b> gold</p><input id="name"><input id="amount" type="number" value="2">
    <input id="gift" type="checkbox"><select id="size"><option>Small</option><option>Large</option></select>
    <input id="pin" type="password" value="hunter2"><button disabled>Pay</button><p id="error" hidden>No</p>`,
  );
  await run(
    expect("#total", { text: "Total: 25 gold", contains: "25 GOLD" }),
    expect("#name", { value: "", focused: false }),
    { action: "type", selector: "#name", text: "Ada" },
    expect("#name", { value: "Ada", focused: true }),
    expect("#amount", { value: "2" }),
    click("#gift"),
    expect("#gift:checked", { value: "true" }),
    { action: "setValue", selector: "#size", value: "Large" },
    expect("#size", { value: "Large" }),
    expect("button", { enabled: false }),
    expect("#error", { visible: false }),
    expect("input", { count: 4 }),
  );
  const unmet = (selector, more) => fails("expectation_failed", expect(selector, { ...more, ...AT_ONCE }));
  assert.match(await unmet("#name", { value: "Bob" }), /"Bob".*"Ada"/);
  assert.match(await unmet("#amount", { focused: true }), /to be focused/);
  assert.doesNotMatch(await unmet("#pin", { value: "x" }), /hunter/);
});

test("a literal <b> is text", async (t) => {
  const { client, run } = await open(t, '<button id="go">Use &lt;b&gt;bold&lt;/b&gt;</button>');
  await run(click(':text("Use <b>bold</b>")'), expect("#go", { text: "Use <b>bold</b>" }));
  assert.match((await client.call("ui_inspect")).text, /Use <b>bold<\/b>/);
});

test("task and audit steps run among the others", async (t) => {
  const { run, fails } = await open(
    t,
    `<p id="purse">0</p><button id="fade" style="padding: 12px" onclick="purse.style.color = '#eee'">Fade</button>`,
    { options: `tasks: { give: { description: "Gives", run: () => ({ purse: ++purse.textContent }) } }` },
  );
  const give = (purse) => ({ action: "task", task: "give", result: { purse } });
  const { steps } = await run(give(1), expect("#purse", { text: "1", ...AT_ONCE }), { action: "audit" });
  assert.deepEqual(steps[0].result, { purse: 1 });
  assert.match(await fails("expectation_failed", give(7)), /"purse":2/);
  assert.match(await fails("expectation_failed", click("#fade"), { action: "audit" }), /steps\[1].*contrast/s);
  await run({ action: "audit", ignore: { "#purse": ["contrast"] } });
});

test("waits tell 4 items from 14, fail with the true cause, and an added subtree gives its texts", async (t) => {
  const { run, fails } = await open(
    t,
    `<p id="count">14 items</p><div id="out"></div>
    <button id="go" onclick="out.innerHTML='<section><h1>Order failed</h1><p>Card declined</p></section>'">Pay</button>`,
  );
  assert.match(await fails("expectation_failed", expect("#count", { text: "4 items", ...AT_ONCE })), /"14 items"/);
  const nine = { text: "9 items", timeoutMs: 50 };
  assert.match(
    await fails("timeout", { action: "waitFor", selector: "#count", ...nine }),
    /p#count is shown, but reads "14 items"/,
  );
  await fails("expectation_failed", { action: "task", task: "wait_for", args: nine, result: { found: true } });
  const { changes } = await run({ action: "click", text: "Pay" });
  assert.deepEqual(changes.find(({ kind }) => kind === "added").details, [
    'shows "Order failed"',
    'shows "Card declined"',
  ]);
});

test("what a handler puts off for a moment has happened before the next step", async (t) => {
  const { page, run } = await open(
    t,
    '<button id="go" onclick="setTimeout(() => field.focus(), 20)">Go</button><input id="field">',
  );
  await run(click("#go"), { action: "key", key: "a" });
  assert.equal(await page.inputValue("#field"), "a");
});

test("a state lasts for the steps, and what they changed outlasts it", async (t) => {
  const { page, client } = await open(
    t,
    `<button id="go" hidden onclick="this.classList.add('done'); this.style.top = '1px'">Own</button>
    <input id="typed" value="own"><input id="left" value="own">`,
  );
  const state = {
    "#go": { display: true, text: "Staged", addClasses: ["staged"], style: "width: 90px" },
    input: { value: "staged" },
  };
  const steps = [
    click(':text("Staged")'),
    { action: "type", selector: "#typed", text: "!" },
    expect("#left", { value: "staged" }),
    { action: "audit", rules: ["contrast"] },
  ];
  await client.json("ui_interact", { state, steps });
  assert.deepEqual(
    await page.evaluate("[go.hidden, go.textContent, go.className, go.style.cssText, typed.value, left.value]"),
    [true, "Own", "done", "top: 1px;", "staged!", "own"],
  );
});

test("a page holds one state at a time, and lets go of it when its lease ends", async (t) => {
  const { page, call, target } = await joinScriptedHub({ t, browser, html: "<p>Own</p>" });
  const selector = { kind: "query", alternatives: [[{ type: "p" }]] };
  const hold = (leaseMs) => call("ui.hold", { stage: { target, state: [{ selector, text: "Staged" }] }, leaseMs });
  const first = await hold(60_000);
  await assert.rejects(hold(60_000), { code: "overloaded" });
  await call("ui.release", { id: first.id });

  const { id, snapshot } = await hold(1);
  assert.equal(snapshot.frame.nodes.at(-1).text, "Staged");
  await page.getByText("Own").waitFor();
  await assert.rejects(call("ui.watch", { target: { kind: "held", id } }), { code: "stale_target" });
});

test("a screenshot step captures the page between two others", async (t) => {
  const { client } = await open(t, '<canvas id="view" width="60" height="40"></canvas><button id="go">Go</button>', {
    options: "capture: () => (view.getContext('2d'), view)",
  });
  const steps = [click("#go"), { action: "screenshot", selector: "#view" }, click("#go")];
  const { images, text } = await client.call("ui_interact", { steps });
  assert.equal(images.length, 1, text);
});

for (const [how, html] of Object.entries({
  link: '<a id="go" href="/next">Next</a>',
  form: '<form action="/next"><button id="go">Next</button></form>',
  script: `<button id="go" onclick="location.reload()">Next</button>`,
})) {
  test(`a ${how} that navigates ends the run, and no later step reaches either page`, async (t) => {
    const { page, run, fails } = await open(
      t,
      `${html}<button id="other" onclick="localStorage.hit = 1">Other</button>`,
    );
    const failure = await fails("stale_target", click("#go"), click("#other"));
    assert.match(failure, /steps\[1].*1 step before it ran/s);
    assert.match((await run(click("#go"))).warnings.join(), /navigated/);
    await run(expect("#other"));
    assert.equal(await page.evaluate("localStorage.hit"), undefined);
  });
}

test("typing that an unload cuts short fails, unless its last key had been sent", async (t) => {
  // Without messages the SDK gets no further turn, so the page unloads after exactly one key.
  const html = `<input id="code" oninput="MessagePort.prototype.postMessage = () => {}; location.reload()">`;
  const { run, fails } = await open(t, html);
  const type = (text) => ({ action: "type", selector: "#code", text });
  assert.match(await fails("stale_target", type("12")), /steps\[0].*only a part/);
  assert.match((await run(type("1"))).warnings.join(), /navigated/);
});

test("callers who type at the same time take turns", async (t) => {
  const { page, run } = await open(t, '<input id="a"><input id="b">');
  const type = (letter) => run({ action: "type", selector: `#${letter}`, text: letter.repeat(150) });
  await Promise.all([type("a"), type("b")]);
  assert.deepEqual(await page.evaluate("[a.value, b.value]"), ["a".repeat(150), "b".repeat(150)]);
});

test("a requestId makes a repeated call run once", async (t) => {
  const { page, client } = await open(t, '<button id="go">Go</button>');
  const args = { steps: [click("#go"), click("#go")], requestId: "buy-1" };
  const [first, second] = [await client.json("ui_interact", args), await client.json("ui_interact", args)];
  assert.deepEqual(second.steps, first.steps);
  assert.deepEqual(await page.evaluate("clicks"), ["go", "go"]);
});

describe("a run whose link is cut during a step", { concurrency: 2 }, () => {
  const steps = [click("#a"), click("#b"), click("#c")];

  /** The second click blocks the page until the link is cut, so its answer is always lost. */
  async function openCutAtSecond(t, afterwards = "") {
    const relay = await startRelay(t, hub.port);
    const opened = await open(
      t,
      `<button id="a">A</button><button id="c">C</button>
      <button id="b" onclick="const request = new XMLHttpRequest(); request.open('GET', '/cut', false); request.send(); ${afterwards}">B</button>`,
      { hub: { url: relay.url, tokens: hub.tokens } },
    );
    await opened.page.route("**/cut", (route) => {
      relay.cut();
      return route.fulfill({ body: "" });
    });
    return opened;
  }

  test("goes on once the page is back, and runs no step twice", async (t) => {
    const { page, run } = await openCutAtSecond(t);
    assert.equal((await run(...steps)).steps.length, 3);
    assert.deepEqual(await page.evaluate("clicks"), ["a", "b", "c"]);
  });

  test("says which steps ran if the page stays away", async (t) => {
    const { page, fails } = await openCutAtSecond(t, "connection.close()");
    assert.match(
      await fails("outcome_unknown", ...steps),
      /1 step before it ran.*Whether steps\[1] took effect is unknown.*steps\[2] did not run/s,
    );
    assert.deepEqual(await page.evaluate("clicks"), ["a", "b"]);
  });
});
