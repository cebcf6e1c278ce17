// What a player sees of a screen, told from its pixels, its layout and real clicks. No audit rule is asked.
import { PNG } from "pngjs";

/** A channel that changes by less than this is not seen to change. */
const FAINT = 2;

/** WCAG 2's contrast ratio of two opaque colours. */
export function contrast(a, b) {
  const linear = (value) => (value <= 10 ? value / 255 / 12.92 : ((value / 255 + 0.055) / 1.055) ** 2.4);
  const luminance = ([red, green, blue]) => 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);
  const [dark, light] = [a, b].map(luminance).sort((x, y) => x - y);
  return (light + 0.05) / (dark + 0.05);
}

/** The pixels in which two pictures of one size differ: how many, their box, and their colours in each. */
export function difference(shown, without) {
  const [a, b] = [shown.data, without.data];
  const found = { count: 0, left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity, pairs: [] };
  for (let at = 0; at < a.length; at += 4) {
    const by = (channel) => Math.abs(a[at + channel] - b[at + channel]);
    if (Math.max(by(0), by(1), by(2), by(3)) < FAINT) continue;
    const [x, y] = [(at / 4) % shown.width, Math.floor(at / 4 / shown.width)];
    [found.left, found.right] = [Math.min(found.left, x), Math.max(found.right, x + 1)];
    [found.top, found.bottom] = [Math.min(found.top, y), Math.max(found.bottom, y + 1)];
    if (found.count++ < 20_000) found.pairs.push([a.subarray(at, at + 4), b.subarray(at, at + 4)]);
  }
  return found;
}

/** The screen as its files now stand. `nodes[i]` is the same element before and after a plant. */
export async function look(screen) {
  const nodes = [];
  let reply = {};
  do {
    reply = await screen.json("ui_inspect", { maxNodes: 3000, cursor: reply.cursor });
    nodes.push(...reply.nodes);
  } while (reply.cursor);
  const byRef = new Map(nodes.map((node) => [node.ref, node]));
  nodes.forEach((node, index) => Object.assign(node, { index, up: byRef.get(node.parent), children: [] }));
  nodes.forEach((node) => node.up?.children.push(node));
  const shoot = async (state) => PNG.sync.read((await screen.call("ui_screenshot", { state })).images[0]);
  let plain;
  const view = {
    nodes,
    scale: reply.viewports[0].scale,
    isEditor: reply.theme !== "runtime",
    picture: async () => (plain ??= await shoot()),
    /** The pixels that go when the element gets this style. */
    without: async (node, style) => difference(await view.picture(), await shoot({ [node.ref]: { style } })),
    paint: (node) => view.without(node, "opacity: 0"),
    letters: (node) => view.without(node, "color: rgba(0, 0, 0, 0)"),
    async canClick({ ref }) {
      const { isError } = await screen.call("ui_interact", { steps: [{ action: "click", selector: ref }] });
      return !isError;
    },
  };
  return view;
}
