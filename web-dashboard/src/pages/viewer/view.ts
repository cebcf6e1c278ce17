/** What the viewer shows, as its address says. Whatever is left out is the target's own. */

import type { Arguments } from "../../api/tools.ts";
import type { Theme } from "../../api/types.ts";
import type { Query } from "../../lib/route.ts";

export const MAX_WIDTHS = 8;
export const MIN_SIZE = 64;
export const MAX_SIZE = 16_384;
export const THEMES: Record<Theme, string> = { "editor-dark": "Dark", "editor-light": "Light", runtime: "Runtime" };

export interface View {
  project: string;
  target: string;
  widths: number[];
  themes: Theme[];
  fullHeight: boolean;
}

export function viewOf(project: string, target: string, query: Query): View {
  const widths = new Set(query.widths?.split(",").map(Number));
  const themes = query.themes?.split(",") ?? [];
  return {
    project,
    target,
    widths: [...widths]
      .filter((width) => Number.isInteger(width) && width >= MIN_SIZE && width <= MAX_SIZE)
      .slice(0, MAX_WIDTHS)
      .sort((a, b) => a - b),
    themes: (Object.keys(THEMES) as Theme[]).filter((theme) => themes.includes(theme)),
    fullHeight: query.height === "full",
  };
}

export function argumentsOf({ target, widths, fullHeight }: View): Arguments {
  return { target, widths: widths.length > 0 ? widths : undefined, fullHeight: fullHeight || undefined };
}
