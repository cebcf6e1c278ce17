import { checkedOf, disabledBy } from "../dom/content.ts";
import { elementId } from "../dom/paths.ts";
import { descendants, focusedElement, idOf, isVisible, lineage } from "../dom/tree.ts";
import { fail } from "../failure.ts";
import { MAX_LISTED, listed } from "../text.ts";
import type { Pseudo, Selector, SelectorPart } from "./types.ts";

const PSEUDO: Record<Pseudo, (element: Element) => boolean> = {
  hover: (element) => element.matches(":hover"),
  active: (element) => element.matches(":active"),
  focus: (element) => element === focusedElement(),
  checked: (element) => checkedOf(element) === true,
  disabled: (element) => disabledBy(element) !== null,
  enabled: (element) => disabledBy(element) === null,
  root: (element) => element === document.documentElement,
};

export function refOf(element: Element): string {
  return `@${elementId(element)}`;
}

/** What `#name` matches. */
export function uiName(element: Element): string {
  return idOf(element) || (element.getAttribute("data-testid") ?? element.getAttribute("name") ?? "");
}

/** Combinators cross shadow roots and frames, as they cross the inner parts of Unity's controls. */
export function select(selector: Selector): Element[] {
  const all = [document.documentElement, ...descendants()];
  if (selector.kind === "query")
    return all.filter((element) => selector.alternatives.some((parts) => matches(element, parts)));
  return [
    all.find((element) => refOf(element) === selector.ref) ??
      fail("stale_ref", `${selector.ref} has left the page, or is from before a reload. Inspect again.`),
  ];
}

export function selectOne(selector: Selector): Element {
  const all = select(selector);
  const [first, ...others] = selector.kind === "ref" ? all : all.filter(isVisible);
  if (!first)
    fail(
      "no_match",
      all.length > 0
        ? "The selector matches only hidden elements. Open what shows them first."
        : "The selector matches no element. ui_inspect lists them.",
    );
  if (others.length === 0) return first;
  const names = [first, ...others]
    .slice(0, MAX_LISTED + 1)
    .map((element) => `${refOf(element)} (${element.localName})`);
  return fail(
    "ambiguous_selector",
    `The selector matches ${others.length + 1} elements. Use one of: ${listed(names)}.`,
  );
}

/** Keeps the set of ancestors that could match the parts so far, so that no selector backtracks. */
function matches(element: Element, parts: readonly SelectorPart[]): boolean {
  const last = parts.at(-1);
  if (!last || !matchesPart(element, last)) return false;
  const ancestry = element === document.documentElement ? [element] : [...lineage(element), document.documentElement];
  let reached = [0];
  for (let at = parts.length - 1; at > 0 && reached.length > 0; at--) {
    const [outer, nearest] = [parts[at - 1] ?? {}, reached[0] ?? 0];
    const isReachable = (level: number): boolean => (parts[at]?.child ? reached.includes(level - 1) : level > nearest);
    reached = ancestry.flatMap((ancestor, level) =>
      isReachable(level) && matchesPart(ancestor, outer) ? [level] : [],
    );
  }
  return reached.length > 0;
}

function matchesPart(element: Element, { type, name, classes = [], pseudo = [] }: SelectorPart): boolean {
  return (
    (type === undefined || type.toLowerCase() === element.localName.toLowerCase()) &&
    (name === undefined || name === uiName(element)) &&
    classes.every((each) => element.classList.contains(each)) &&
    pseudo.every((each) => PSEUDO[each](element))
  );
}
