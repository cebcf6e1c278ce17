// The style rules that match each element, weakest first.
import { specificity, specificityToNumber } from "parsel-js";
import { type Root, windowOf } from "../dom/tree.ts";
import { plainAddress } from "../link/browser.ts";
import { excerpt } from "../text.ts";
import type { Rule } from "../wire.ts";

/** Limit: the characters of a style's value. It is cut. */
const MAX_VALUE_LENGTH = 500;
/** What comes before specificity. Important declarations come after all of these. */
const TIER = { layered: 0, plain: 1, inline: 2, important: 3 };

type Ranked = { rule: Rule; tier: number };
/** Told apart by their members, since a frame has classes of its own. */
type AnyRule = Partial<CSSStyleRule & CSSMediaRule & CSSImportRule>;

export class RuleIndex {
  /** Only those that some element was asked about. */
  readonly rules: Rule[] = [];
  /** Sheets from another origin, which a page may not read. */
  readonly unreadable = new Set<string>();

  readonly #indices = new Map<Rule, number>();
  /** In the order of their sheets. */
  readonly #matched = new Map<Element, Ranked[]>();
  readonly #roots = new Set<Root>();

  indicesOf(element: Element): number[] {
    for (const root of [element.shadowRoot, element.getRootNode() as Root]) {
      if (!root || this.#roots.has(root)) continue;
      this.#roots.add(root);
      for (const sheet of [...root.styleSheets, ...root.adoptedStyleSheets]) this.#readSheet(root, sheet, TIER.plain);
    }
    const inline = rank({ origin: "inline", specificity: 0 }, (element as Partial<HTMLElement>).style, TIER.inline);
    const ranked = [...(this.#matched.get(element) ?? []), ...inline];
    ranked.sort((a, b) => a.tier - b.tier || Number(a.rule.specificity) - Number(b.rule.specificity));
    for (const { rule } of ranked) if (!this.#indices.has(rule)) this.#indices.set(rule, this.rules.push(rule) - 1);
    return ranked.map(({ rule }) => this.#indices.get(rule) ?? 0);
  }

  #readSheet(root: Root, sheet: CSSStyleSheet, tier: number): void {
    try {
      if (!sheet.disabled && appliesTo(root, sheet.media)) this.#readRules(root, sheet.cssRules, tier);
    } catch {
      this.unreadable.add(sheet.href ?? "a sheet");
    }
  }

  #readRules(root: Root, rules: CSSRuleList, tier: number, outer?: string): void {
    for (const rule of Array.from(rules) as AnyRule[]) {
      if (rule.styleSheet) this.#readSheet(root, rule.styleSheet, rule.layerName == null ? tier : TIER.layered);
      const [, kind] = /^CSS(Style|Media|Supports|LayerBlock)Rule$/.exec(rule.constructor.name) ?? [];
      if (!kind || !(kind === "Supports" ? CSS.supports(rule.conditionText ?? "") : appliesTo(root, rule.media)))
        continue;
      const selectors = outer ? (rule.selectorText?.replaceAll("&", `:is(${outer})`) ?? outer) : rule.selectorText;
      for (const selector of rule.style && selectors ? split(selectors, ",") : [])
        this.#match(root, rule, selector, tier);
      if (rule.cssRules) this.#readRules(root, rule.cssRules, kind === "LayerBlock" ? TIER.layered : tier, selectors);
    }
  }

  #match(root: Root, { style, parentStyleSheet }: AnyRule, selector: string, tier: number): void {
    const targets = targetsOf(root, selector);
    if (targets.length === 0) return;
    const source = { file: plainAddress(parentStyleSheet?.href ?? undefined) };
    const rule = { origin: "sheet", source, selector, specificity: specificityOf(selector) } as const;
    // The rules of a shadow root for its host lose to the page's.
    const ranked = rank(rule, style, selector === ":host" ? TIER.layered : tier);
    for (const target of targets) this.#matched.set(target, [...(this.#matched.get(target) ?? []), ...ranked]);
  }
}

/** Important declarations become a stronger rule of their own. */
function rank(rule: Omit<Rule, "declarations">, style: CSSStyleDeclaration | undefined, tier: number): Ranked[] {
  const all = split(style?.cssText ?? "", ";").map((text) => /^([^:]+):\s*(.*?)(\s*!important)?$/s.exec(text) ?? []);
  return [false, true].flatMap((isImportant) => {
    const declarations = all
      .filter(([, name, , mark]) => name !== undefined && isImportant === (mark !== undefined))
      .map(([, name = "", value = ""]) => ({ name, value: excerpt(value, MAX_VALUE_LENGTH) }));
    return declarations.length > 0
      ? { rule: { ...rule, declarations }, tier: tier + (isImportant ? TIER.important : 0) }
      : [];
  });
}

function appliesTo(root: Root, media: MediaList | undefined): boolean {
  const view = windowOf(root.firstElementChild ?? document.documentElement);
  return !media?.length || view.matchMedia(media.mediaText).matches;
}

function targetsOf(root: Root, selector: string): Element[] {
  try {
    return selector === ":host" && "host" in root ? [root.host] : Array.from(root.querySelectorAll(selector));
  } catch {
    return [];
  }
}

/** Splits outside brackets and quotes. */
export function split(text: string, separator: string): string[] {
  const parts = [""];
  let depth = 0;
  for (const token of text.match(/\\.|"(?:\\.|[^"\\])*"|./gs) ?? []) {
    depth += "([{".includes(token) ? 1 : ")]}".includes(token) ? -1 : 0;
    parts.push(token === separator && depth === 0 ? "" : (parts.pop() ?? "") + token);
  }
  return parts.map((part) => part.trim()).filter(Boolean);
}

/** Ids count 10,000, classes 100 and types 1. An escape, as in `.w-1\/2`, and an attribute's value count for nothing. */
export function specificityOf(selector: string): number {
  const plain = selector.replace(/\\(?:[\da-f]{1,6} ?|.)|"(?:\\.|[^"\\])*"|&/gis, "x");
  try {
    return specificityToNumber(specificity(plain), 100);
  } catch {
    // A browser forgives mistakes inside `:is()`, as in `:is(a, )`, and the library does not.
    return 0;
  }
}
