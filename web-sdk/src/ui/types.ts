// The parameters and replies of the `ui.*` methods. `protocol/src/` is their definition.
import type { Rect } from "../dom/geometry.ts";
import type { Modifier } from "../dom/keyboard.ts";

export type Pseudo = "hover" | "active" | "focus" | "checked" | "disabled" | "enabled" | "root";

export interface SelectorPart {
  child?: boolean;
  type?: string;
  name?: string;
  classes?: string[];
  pseudo?: Pseudo[];
}

export type Selector = { kind: "ref"; ref: string } | { kind: "query"; alternatives: SelectorPart[][] };

export interface Declaration {
  name: string;
  value: string;
}

export interface StateChange {
  selector: Selector;
  value?: unknown;
  selectedIndex?: number;
  text?: string;
  display?: boolean;
  visible?: boolean;
  enabled?: boolean;
  addClasses?: string[];
  removeClasses?: string[];
  style?: Declaration[];
  pseudo?: Pseudo[];
  items?: string[];
  append?: string[];
}

export interface Stage {
  target: { kind: "document"; path: string } | { kind: "live"; id: string };
  theme?: string;
  panelSettings?: string;
  themeSheet?: string;
  stylesheets?: string[];
  state?: StateChange[];
  timeMs?: number;
  textScale?: number;
}

export interface Viewport {
  width: number;
  height: number;
  fullHeight?: boolean;
}

export interface Want {
  styles?: string[];
  rules?: boolean;
  selectedOnly?: boolean;
  pixels?: boolean;
  /** Only this run of the nodes. */
  page?: { start: number; count: number };
}

export interface ViewRequest {
  stage: Stage;
  viewports?: Viewport[];
  selector?: Selector;
  want?: Want;
}

export type Step =
  | { action: "click" | "hover"; selector: Selector }
  | { action: "type"; selector: Selector; text: string; clear: boolean }
  | { action: "key"; selector?: Selector; key: string; modifiers?: Modifier[] }
  | { action: "setValue"; selector: Selector; value: unknown }
  | { action: "scroll"; selector: Selector; dx: number; dy: number }
  | { action: "drag"; selector: Selector; to?: Selector; dx: number; dy: number }
  | { action: "waitFor"; selector: Selector; text?: string; gone: boolean; timeoutMs: number }
  | { action: "screenshot"; selector?: Selector };

export interface InteractRequest {
  stage: Stage;
  viewport?: Viewport;
  steps: Step[];
}

export interface TextFit {
  neededWidth: number;
  neededHeight: number;
  availableWidth: number;
  availableHeight: number;
}

export interface UiNode {
  ref: string;
  parent?: number;
  type: string;
  name?: string;
  classes?: string[];
  text?: string;
  value?: unknown;
  bounds: Rect;
  role?: string;
  undisplayed?: true;
  invisible?: true;
  disabled?: true;
  focused?: true;
  ignoresPointer?: true;
  clips?: true;
  placeholder?: true;
  textFit?: TextFit;
  styles?: Record<string, string>;
  rules?: number[];
}

export interface Rule {
  origin: "sheet" | "inline";
  source?: { file: string };
  selector?: string;
  specificity: number;
  declarations: Declaration[];
}

export interface UiFrame {
  width: number;
  height: number;
  scale: number;
  nodes: UiNode[];
  truncated?: boolean;
  matches?: number[];
  rules?: Rule[];
  pieces?: (Rect & { blob: number })[];
}

export interface Diagnostic {
  severity: "warning" | "info";
  kind: "not-modelled";
  message: string;
}
