// What an element says and holds.
import { childNodesOf, is, isElement, isText, lineage, styleOf } from "./tree.ts";

export const REDACTED = "[redacted]";
/** How far into inline elements a sentence is followed. */
const MAX_INLINE_DEPTH = 8;

/** A password stays one while a "show" button has made its field plain. */
const onceSecret = new WeakSet<Element>();

export function isSecret(element: Element): boolean {
  if (!is(element, "input", "textarea")) return false;
  const isMasked = /^(disc|circle|square)$/.test(styleOf(element).getPropertyValue("-webkit-text-security"));
  const isNamed = /password|cc-number|cc-csc/.test(element.getAttribute("autocomplete") ?? "");
  if (isMasked || isNamed || element.type === "password" || element.type === "hidden") onceSecret.add(element);
  return onceSecret.has(element);
}

export function isCheckable(element: Element): element is HTMLInputElement & { type: "checkbox" | "radio" } {
  return is(element, "input") && (element.type === "checkbox" || element.type === "radio");
}

export function checkedOf(element: Element): boolean | undefined {
  if (isCheckable(element)) return element.checked;
  const state = element.getAttribute("aria-checked") ?? element.getAttribute("aria-pressed");
  return state === null ? undefined : state === "true";
}

/** What a field shows, redacted where it is secret. */
export function fieldText(element: Element): string | undefined {
  if (is(element, "select")) return Array.from(element.selectedOptions, (option) => option.label).join(", ");
  if (!is(element, "input", "textarea") || isCheckable(element)) return undefined;
  return isSecret(element) && element.value ? REDACTED : element.value;
}

export function ownTextNodes(element: Element): Text[] {
  return is(element, "textarea", "select")
    ? []
    : childNodesOf(element).filter((node): node is Text => isText(node) && node.data.trim() !== "");
}

/** A field's value, or the sentence of an element that has text of its own, with the inline elements in it. */
export function textOf(element: Element): string | undefined {
  if (element.matches("[contenteditable]:not([contenteditable=false])")) return (element as HTMLElement).innerText;
  return fieldText(element) ?? (ownTextNodes(element).length > 0 ? tidy(element, inlineText(element, 0)) : undefined);
}

/** White space as it is rendered. */
export function tidy(element: Element, text: string): string {
  return (/^pre|break-spaces/.test(styleOf(element).whiteSpace) ? text : text.replace(/\s+/g, " ")).trim();
}

/** What names a control that has no text, such as a field or an icon. */
export function labelOf(element: Element): string | undefined {
  const label = is(element, "input", "textarea", "select") ? element.labels?.[0] : undefined;
  const names = [element.getAttribute("aria-label"), label && tidy(label, inlineText(label, 0))];
  return (
    [...names, ...["placeholder", "alt", "title"].map((name) => element.getAttribute(name))].find(Boolean) ?? undefined
  );
}

/** The element whose setting disables this one, or null. */
export function disabledBy(element: Element): Element | null {
  const ancestry = lineage(element);
  const modal = ancestry.findIndex((each) => each.matches("dialog:modal"));
  const cause = ancestry.find(
    (each, at) =>
      (each.hasAttribute("inert") && (modal < 0 || at <= modal)) ||
      each.getAttribute("aria-disabled") === "true" ||
      (each.matches(":disabled") && !is(each, "fieldset")),
  );
  return cause?.matches(":disabled:not([disabled])") ? (cause.closest("[disabled]") ?? cause) : (cause ?? null);
}

function inlineText(element: Element, depth: number): string {
  const parts = childNodesOf(element).map((node) => {
    if (isText(node)) return node.data;
    if (!isElement(node)) return "";
    const { display, visibility } = styleOf(node);
    if (display === "none" || visibility !== "visible") return "";
    const isInline =
      /^(inline|contents)/.test(display) && !is(node, "br", "select", "textarea", "iframe") && node.localName !== "svg";
    return isInline && depth < MAX_INLINE_DEPTH ? inlineText(node, depth + 1) : " ";
  });
  return parts.join("");
}
