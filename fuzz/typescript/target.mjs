// The web engine's and the dashboard's own parsers, for Jazzer.js. The browser reads all else.
import assert from "node:assert/strict";
import { REDACTED, secrets } from "../../engines/web/src/logs/secrets.ts";
import { specificityOf, split } from "../../engines/web/src/ui/rules.ts";
import { parseExactly } from "../../web-dashboard/src/lib/json.ts";

const SECRET = "öpen/sesame 7";
secrets.remember(SECRET);

/** @param {Buffer} input */
export function fuzz(input) {
  const text = input.toString();
  checkCss(text);
  checkRedaction(text);
  checkJson(text);
}

/** Splitting loses nothing but separators and spaces. */
function checkCss(text) {
  const bare = (each) => each.replace(/[\s,]/g, "");
  const selectors = split(text, ",");
  assert.equal(bare(selectors.join("")), bare(text));
  for (const selector of selectors) assert.ok(specificityOf(selector) >= 0);
}

/** Whatever stands around a secret, no spelling of it is left. */
function checkRedaction(text) {
  for (const spelling of [SECRET, encodeURIComponent(SECRET), JSON.stringify(SECRET).replace("ö", "\\u00f6")]) {
    const redacted = secrets.redact(`${text} ${spelling}${text}`);
    assert.ok(redacted.includes(REDACTED) && !redacted.includes(spelling), redacted);
  }
}

/** But for the digits that a number cannot hold, it reads as `JSON.parse` does. */
function checkJson(text) {
  let expected;
  try {
    expected = JSON.stringify(JSON.parse(text));
  } catch {
    return assert.throws(() => parseExactly(text), SyntaxError);
  }
  assert.equal(JSON.stringify(JSON.parse(JSON.stringify(parseExactly(text)))), expected);
}
