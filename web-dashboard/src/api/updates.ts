/** What the page knows about the hub, kept current by one WebSocket. */

import { batch, computed, signal } from "@preact/signals";
import { hashHistory, route } from "../lib/route.ts";
import { API, connection, json, send } from "./http.ts";
import { keep, kept, onKeyChange } from "./key.ts";
import { isHubBack } from "./proof.ts";
import { queries, refresh, refreshProject, retryFailed } from "./queries.ts";
import type { Project, SessionKey, SignedInUser, Standing, TokenEnd, Update } from "./types.ts";

/** The hub sends something at least every 5 s. */
const SILENCE_MS = 20_000;
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 4000;

/** Undefined until the hub has said, and null for a visitor who has not signed in. */
export const user = signal<SignedInUser | null>();
/** Why a sign-in has ended, or a link did not work. */
export const signInTrouble = signal<TokenEnd | "ended" | "spent">();
/** The hub has listed its projects to this user. */
export const areProjectsListed = signal(false);
export const projectsById = signal<ReadonlyMap<string, Project>>(new Map());

const collator = new Intl.Collator(undefined, { numeric: true });
export const projects = computed(() =>
  [...projectsById.value.values()].sort(
    (a, b) => collator.compare(a.info.name, b.info.name) || collator.compare(a.info.id, b.info.id),
  ),
);

function apply({ changed, left, stale, hasCalls, hasPictures, hasTokens }: Update): void {
  const isFirst = connection.value !== "live";
  if (isFirst) {
    connection.value = "live";
    areProjectsListed.value = true;
    retryFailed();
    // The hub may have been started with other settings.
    void refresh(["reach"]);
    retryMs = FIRST_RETRY_MS;
  }
  if (isFirst || hasCalls) void refresh(["new-calls"]);
  if (isFirst || hasTokens) void refresh(["tokens"]);
  if (isFirst || hasPictures) void refresh(["new-pictures"]);
  for (const id of stale) void refreshProject(id);
  for (const id of left) queries.removeQueries({ queryKey: ["project", id] });
  changed.forEach(refreshAfterChange);
  if (isFirst || changed.length + left.length > 0) {
    const next = new Map(isFirst ? [] : projectsById.value);
    for (const id of left) next.delete(id);
    for (const project of changed) next.set(project.info.id, project);
    projectsById.value = next;
  }
}

function refreshAfterChange({ info: { id }, status }: Project): void {
  const before = projectsById.value.get(id)?.status ?? status;
  // What its owner has stopped showing must not stay on the page.
  if (before.consent !== status.consent || before.paused !== status.paused)
    void queries.resetQueries({ queryKey: ["project", id] });
  if (JSON.stringify(before.windows) !== JSON.stringify(status.windows))
    void refresh(["project", id, "ui_list_targets"]);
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

function enter(next: SignedInUser | null): void {
  hangUp();
  if (next?.name !== user.value?.name) queries.clear();
  user.value = next;
  // Another tab may have signed in as someone else, who starts from a list of their own.
  if (connection.value === "live") connection.value = "connecting";
  if (!next) {
    projectsById.value = new Map();
    connection.value = "connecting";
    areProjectsListed.value = false;
    // The hub has yet to hear of a sign-out.
    if (kept().ending?.length) schedule(() => void connect(), LAST_RETRY_MS);
    return;
  }
  const address = new URL(`${API}events`, location.href).href.replace(/^http/, "ws");
  socket = new WebSocket(address, ["uihub", `uihub.token.${kept().key?.secret}`]);
  socket.onclose = retryLater;
  socket.onmessage = (message: MessageEvent<string>) => {
    schedule(retryLater, SILENCE_MS);
    batch(() => apply(JSON.parse(message.data) as Update));
  };
  schedule(retryLater, SILENCE_MS);
}

/** Counts the attempts to connect, so that an overtaken one changes nothing. */
let attempts = 0;

/** Asks who is signed in each time, since a closed socket does not say whether the hub or the session ended. */
async function connect(): Promise<void> {
  const attempt = ++attempts;
  const { key } = kept();
  if (!key) enter(null);
  try {
    const known = user.peek();
    if (known && !(await isHubBack(known.witness))) throw new Error("Another program has the hub’s port.");
    await reportSignOuts();
    const next = key ? await json<Standing | null>(await send("GET", "session")) : null;
    if (attempt !== attempts) return;
    const isIn = next !== null && !("ended" in next);
    if (key && !isIn && signInTrouble.peek() !== "spent") signInTrouble.value = next?.ended ?? "ended";
    enter(isIn ? next : null);
  } catch {
    if (attempt === attempts && key) retryLater();
  }
}

async function reportSignOuts(): Promise<void> {
  for (const id of kept().ending ?? []) {
    await send("DELETE", "session", { id });
    keep({ ending: kept().ending?.filter((other) => other !== id) });
  }
}

/** Says whether the hub took them. It gives no reason for a link. */
async function begin(credentials: { token: string } | { code: string }): Promise<boolean> {
  const key = await json<SessionKey | null>(await send("POST", "session", credentials));
  if (key) keep({ key });
  return key !== null;
}

/** Signs in with the link that opened the page, if one did, and connects. */
export async function start(): Promise<void> {
  onKeyChange(() => void connect());
  const { code, link } = route.value.query;
  if (code ?? link) {
    hashHistory.replace("/");
    if (!code || !(await begin({ code }).catch(() => false))) signInTrouble.value = "spent";
  }
  await connect();
}

export async function signIn(token: string): Promise<void> {
  signInTrouble.value = undefined;
  await begin({ token });
  await connect();
}

/** The secret goes at once, whether or not the hub can be told. */
export function signOut(): void {
  const { key, ending = [] } = kept();
  signInTrouble.value = undefined;
  keep({ key: undefined, ending: key ? [...ending, key.id] : ending });
  void connect();
}
