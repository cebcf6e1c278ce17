/** The page's place lives in the address's fragment, so that any view can be shared or reloaded. */

import { signal } from "@preact/signals";

export type Query = Record<string, string | undefined>;

export interface Route {
  path: string[];
  query: Query;
}

function parseRoute(hash: string): Route {
  const [path = "", ...search] = hash.replace(/^#/, "").split("?");
  return {
    path: path.split("/").filter(Boolean).map(decodeSegment),
    query: Object.fromEntries(new URLSearchParams(search.join("?"))),
  };
}

function decodeSegment(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}

/** Empty values are left out. */
export function href(path: string[], query: Query = {}): string {
  const entries = Object.entries(query).filter((entry): entry is [string, string] => Boolean(entry[1]));
  const search = new URLSearchParams(entries).toString().replace(/%2F|%2C|%40/g, decodeURIComponent);
  return `#/${path.map(encodeURIComponent).join("/")}${search && `?${search}`}`;
}

export const route = signal(parseRoute(location.hash));

addEventListener("hashchange", () => (route.value = parseRoute(location.hash)));

/** Changes the view's options without adding a step to the browser's history. */
export function setQuery(changes: Query): void {
  const { path, query } = route.value;
  const next = href(path, { ...query, ...changes });
  route.value = parseRoute(next);
  // Last, since Safari throws once a held key has asked for this too often.
  history.replaceState(null, "", next);
}
