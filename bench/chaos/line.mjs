// The way from an engine to the hub: the faults that befall it, and the lies that can be planted in it.
import { setTimeout as delay } from "node:timers/promises";
import { startRelay } from "../../tests/e2e/support/relay.mjs";
import { startTampering } from "../../tests/e2e/support/tampering.mjs";

/** What the checker must say of each engine whose line is sabotaged. */
export const PLANTED = ["ran twice", "ran, though told that it had not", "got a false result"];

/** A fault takes the time that it is to last. */
export const lasting = (begin, end) => async (ms) => {
  begin();
  await delay(ms);
  end();
};

/** `overhear` is given each message that the engine sends, even one that is then lost. */
export async function startLine(t, { hub, sabotage, overhear }) {
  const relay = await startRelay(t, hub.port);
  const faults = {
    "link is cut": relay.cut,
    "link leaves a ghost": relay.haunt,
    "link stalls": lasting(relay.stall, relay.flow),
    "link swallows data": lasting(relay.silence, relay.cut),
    "link swallows replies": lasting(relay.mute, relay.cut),
  };
  let { url } = relay;
  const token = hub.tokens.editor;
  const passThrough = async (rewriting) => (await startTampering({ t, hub: { ...hub, url }, ...rewriting })).url;
  if (sabotage) url = await passThrough(lies());
  if (overhear) url = await passThrough({ toHub: (text) => (overhear(JSON.parse(text)), text) });
  return { url, token, env: { UIHUB_URL: url, UIHUB_TOKEN: token, UIHUB_OTHERS: "act" }, faults };
}

/** Of the calls that carry a tag, it repeats one, denies that the next ran, alters the third and spares the fourth. */
function lies() {
  const denied = new Set();
  let tagged = 0;
  return {
    toEngine(text) {
      const message = JSON.parse(text);
      const tag = /tag\d+-\d+/.exec(text)?.[0];
      if (message.type !== "call" || !tag) return text;
      const turn = tagged++ % 4;
      if (turn === 0) return [text, JSON.stringify({ ...message, id: `${message.id}-again` })];
      if (turn === 1) denied.add(message.id);
      return turn === 2 ? text.replace(tag, "tag0-0") : text;
    },
    toHub(text) {
      const { type, id } = JSON.parse(text);
      const error = { code: "expired", message: "denied" };
      return type === "result" && denied.delete(id) ? JSON.stringify({ type: "failure", id, error }) : text;
    },
  };
}
