/** What the page knows about the hub, kept current by one WebSocket. */

import { batch, computed, signal } from "@preact/signals";
import { API, request } from "./http.ts";
import type { Project, Session, Update } from "./types.ts";

/** The hub sends something at least every 5 s. */
const SILENCE_MS = 20_000;
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 4000;

/** Undefined until the hub has said, and null for a visitor who has not signed in. */
export const session = signal<Session | null>();
export const connection = signal<"connecting" | "live" | "away">("connecting");
/** Counts the connections made. What was loaded during an earlier one may have missed changes. */
export const epoch = signal(0);
export const projectsById = signal<ReadonlyMap<string, Project>>(new Map());
/** Changes whenever the log has more calls. */
export const callsVersion = signal(0);
/** The same, for calls with pictures. */
export const picturesVersion = signal(0);

const versions = signal<ReadonlyMap<string, number>>(new Map());
let lastVersion = 0;

const collator = new Intl.Collator(undefined, { numeric: true });
export const projects = computed(() =>
  [...projectsById.value.values()].sort(
    (a, b) => collator.compare(a.info.name, b.info.name) || collator.compare(a.info.id, b.info.id),
  ),
);

function apply({ changed, left, stale, hasCalls, hasPictures }: Update): void {
  const isFirst = connection.value !== "live";
  if (isFirst) {
    connection.value = "live";
    epoch.value += 1;
    retryMs = FIRST_RETRY_MS;
  }
  if (isFirst || hasCalls) callsVersion.value += 1;
  if (isFirst || hasPictures) picturesVersion.value += 1;
  if (isFirst || changed.length + left.length > 0) {
    const next = new Map(isFirst ? [] : projectsById.value);
    for (const id of left) next.delete(id);
    for (const project of changed) next.set(project.info.id, project);
    projectsById.value = next;
  }
  if (stale.length + left.length > 0) {
    const next = new Map(versions.value);
    lastVersion += 1;
    for (const id of stale) next.set(id, lastVersion);
    for (const id of left) next.delete(id);
    versions.value = next;
  }
}

/** Changes whenever what the project shows or offers may have. */
export function versionOf({ info, status }: Project): string {
  return `${versions.value.get(info.id) ?? 0}/${status.consent}`;
}

let socket: WebSocket | undefined;
let timer: number | undefined;
let retryMs = FIRST_RETRY_MS;

function schedule(next: () => void, ms: number): void {
  clearTimeout(timer);
  timer = setTimeout(next, ms);
}

function hangUp(): void {
  clearTimeout(timer);
  if (socket) socket.onclose = socket.onmessage = null;
  socket?.close();
  socket = undefined;
}

function retryLater(): void {
  hangUp();
  connection.value = "away";
  schedule(() => void connect(), retryMs);
  retryMs = Math.min(retryMs * 2, LAST_RETRY_MS);
}

function enter(next: Session | null): void {
  hangUp();
  session.value = next;
  if (!next) {
    projectsById.value = new Map();
    connection.value = "connecting";
    epoch.value = 0;
    return;
  }
  socket = new WebSocket(new URL(`${API}events`, location.href).href.replace(/^http/, "ws"));
  socket.onclose = retryLater;
  socket.onmessage = (message: MessageEvent<string>) => {
    schedule(retryLater, SILENCE_MS);
    batch(() => apply(JSON.parse(message.data) as Update));
  };
  schedule(retryLater, SILENCE_MS);
}

/** Asks who is signed in each time, since a closed socket does not say whether the hub or the session ended. */
export async function connect(): Promise<void> {
  await request<Session | null>("GET", "session").then(enter, retryLater);
}

export async function signIn(token: string): Promise<void> {
  enter(await request<Session>("POST", "session", { token }));
}

export async function signOut(): Promise<void> {
  await request("DELETE", "session");
  enter(null);
}
