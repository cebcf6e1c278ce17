// The parts that need no DOM. The rest is tested in Chromium, in tests/e2e/web-*.test.mjs.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { HUB_COPY, RUNNER_COPY, WIRE_TYPES, bundle, bundleForRunner, wireTypes } from "../build.mjs";
import { describeBrowser } from "../src/link/browser.ts";
import { encode, encodePicture } from "../src/link/frames.ts";
import { LogBuffer, MAX_CHARACTERS_PER_LEVEL, MAX_ENTRIES_PER_LEVEL } from "../src/logs/buffer.ts";
import { specificityOf, split } from "../src/ui/rules.ts";
import { MAX_DEPTH, toJson } from "../src/values.ts";

const textOf = (file) => readFileSync(file, "utf8").replaceAll("\r\n", "\n");

test("the wire types are those of the link's schema", async () => {
  assert.ok(textOf(WIRE_TYPES) === (await wireTypes()), "run `npm run build`");
});

test("the hub's copy of the bundle is fresh", async () => {
  assert.ok(textOf(HUB_COPY) === (await bundle()), "run `npm run build`");
  assert.ok(textOf(RUNNER_COPY) === (await bundleForRunner()), "run `npm run build`");
});

test("a blob is framed as in the protocol's fixture", async () => {
  const { header, dataHex, frameHex } = JSON.parse(
    readFileSync(new URL("../../../protocol/fixtures/blob.json", import.meta.url)),
  );
  const image = new Blob([Buffer.from(dataHex, "hex")], { type: header.mediaType });
  const frame = await encodePicture(header.id, header.index, image);
  assert.equal(Buffer.from(frame).toString("hex"), frameHex);
});

test("half a surrogate pair is replaced, and text that only looks like one is not", () => {
  assert.equal(
    JSON.parse(encode({ type: "x", text: "😀 \ud83d \\ud83d \\\udc00" })).text,
    "😀 \uFFFD \\ud83d \\\uFFFD",
  );
});

test("specificity follows the examples of CSS Selectors 4", () => {
  const examples = {
    "*": 0,
    li: 1,
    "ul ol+li": 3,
    "h1 + *[rel=up]": 101,
    "li.red.level": 201,
    "#x34y": 10_000,
    "#s12:not(foo)": 10_001,
    ".foo :is(.bar, #baz)": 10_100,
    ".w-1\\/2.hover\\:flex.\\32 xl": 300,
    'a[href="#top"][title="a, (b]"]': 201,
    "li:nth-child(2n+1 of .new)": 201,
    ".qux:where(em, #foo#bar#baz)": 100,
  };
  for (const [selector, weight] of Object.entries(examples)) assert.equal(specificityOf(selector), weight, selector);
  assert.deepEqual(split('a:is(b, c), [d=","], e\\,f', ","), ["a:is(b, c)", '[d=","]', "e\\,f"]);
});

test("a selector whose mistake a browser forgives is the weakest, and fails nothing", () => {
  assert.deepEqual([":is(a, )", ":is(a >)", ":where(%, a)"].map(specificityOf), [0, 0, 0]);
});

test("values are bounded in depth and size, and a getter may throw", () => {
  const nested = (depth) => (depth === 0 ? 1 : [nested(depth - 1)]);
  assert.deepEqual(toJson(nested(MAX_DEPTH)), nested(MAX_DEPTH));
  assert.equal(toJson(nested(MAX_DEPTH + 1)).flat(Infinity)[0], "[too deep]");
  const endless = {
    *[Symbol.iterator]() {
      for (;;) yield 0;
    },
  };
  assert.match(toJson(endless).at(-1), /truncated/);
  assert.deepEqual(
    toJson([
      {
        get bad() {
          throw new Error("no");
        },
      },
      new Date(0),
    ]),
    ["[threw: no]", "1970-01-01T00:00:00.000Z"],
  );
});

test("chatter is bounded, and never pushes out an error", () => {
  const logs = new LogBuffer();
  logs.add("error", "boom");
  for (let n = 0; n <= MAX_ENTRIES_PER_LEVEL; n++) logs.add("info", "tick");
  const { lines, dropped } = logs.read({ after: 0, level: "info" });
  assert.deepEqual(
    [lines[0].message, lines[1].id, lines.length, dropped],
    ["boom", 3, 1 + MAX_ENTRIES_PER_LEVEL, true],
  );
  assert.equal(logs.read({ after: 2, level: "info" }).dropped, false);
  assert.equal(logs.read({ after: 0, level: "error" }).dropped, false);
  for (let n = 0; n <= MAX_CHARACTERS_PER_LEVEL / 4000; n++) logs.add("warning", String(n).padEnd(4000));
  assert.equal(logs.read({ after: 1, level: "warning" }).lines.length, MAX_CHARACTERS_PER_LEVEL / 4000);
});

test("a phone is told from a desktop", () => {
  const iPhone =
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/17.5 Mobile/15E148 Safari/604.1";
  assert.deepEqual(describeBrowser(iPhone), {
    engineVersion: "17.5",
    host: "Safari page",
    machine: "Safari on iPhone",
  });
});
