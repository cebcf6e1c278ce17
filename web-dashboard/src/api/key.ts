/**
 * The session's secret. It is in this origin's storage and not in a cookie, which a browser would also send to every
 * other port of the hub's host.
 */

import type { SessionKey } from "./types.ts";

const ITEM = "uihub.session";

interface Kept {
  key?: SessionKey;
  /** The ids of sessions that were signed out of, until the hub has heard of that. */
  ending?: string[];
}

/** Where storage is switched off, a session lasts as long as the page. */
let unstored: Kept | undefined;

export function kept(): Kept {
  try {
    return unstored ?? (JSON.parse(localStorage.getItem(ITEM) ?? "{}") as Kept);
  } catch {
    return {};
  }
}

export function keep(changes: Kept): void {
  const next = { ...kept(), ...changes };
  try {
    localStorage.setItem(ITEM, JSON.stringify(next));
    unstored = undefined;
  } catch {
    unstored = next;
  }
}

/** Another tab has signed in or out. */
export function onKeyChange(listener: () => void): void {
  addEventListener("storage", ({ key }) => (key === ITEM || key === null) && listener());
}
