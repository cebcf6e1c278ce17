import type { Capture } from "./dom/capture.ts";
import { type Failure, fail } from "./failure.ts";
import { describeBrowser, pageAddress } from "./link/browser.ts";
import { Dispatcher, type Handler } from "./link/dispatcher.ts";
import { Link, type LinkState } from "./link/link.ts";
import { type Consent, PROTOCOL_VERSION, encode } from "./link/protocol.ts";
import { type Session, SessionStore, claim } from "./link/session.ts";
import { builtInTasks } from "./tasks/built-in.ts";
import { followConsole } from "./tasks/console.ts";
import { LogBuffer } from "./tasks/logs.ts";
import { type Task, TaskRegistry } from "./tasks/registry.ts";
import { UI_METHODS, uiHandler } from "./ui/methods.ts";

export interface ConnectOptions {
  /** The hub's address. By default, where this module was loaded from. */
  url?: string | URL;
  /** A token with the role `editor`. */
  token: string;
  /** What agents call this project. By default, the page's host. */
  name?: string;
  /** What agents may do here. By default, `act`. */
  consent?: Consent;
  /** Supplies the page's pixels, without which it has no screenshots. */
  capture?: Capture;
  /** The page's own tasks, by name. Those given here are ready for calls that were held during a reload. */
  tasks?: Record<string, Task>;
  /** How long the hub holds calls for a page that has unloaded. By default, 10,000. */
  reloadWithinMs?: number;
}

export interface Connection {
  /** The project's id. It lasts as long as the tab. */
  readonly id: string;
  readonly state: LinkState;
  /** Adds or replaces a task, and returns what removes it. */
  registerTask(name: string, task: Task): () => void;
  setConsent(consent: Consent): void;
  /** Leaves the hub at once. */
  close(): void;
}

const RELOAD_WITHIN_MS = 10_000;

/** Ties the link, the tasks and the page's life cycle together. */
export class PageEngine implements Connection {
  readonly #options: ConnectOptions;
  readonly #name: string;
  readonly #store: SessionStore;
  readonly #link: Link;
  readonly #logs = new LogBuffer();
  readonly #tasks: TaskRegistry;
  readonly #lifetime = new AbortController();
  #consent: Consent;
  #state: LinkState = "connecting";
  #session: Session;
  #dispatcher: Dispatcher;
  #releaseClaim: (() => void) | undefined;
  #answered: ((refusal?: Failure) => void) | undefined;

  constructor(options: ConnectOptions) {
    if (typeof options.token !== "string" || !/^[\w.~-]+$/.test(options.token.trim())) {
      fail("invalid_argument", "`token` must be a token. Make one with `uihub token create --name web --role editor`.");
    }
    const url = linkAddress(options.url);
    this.#options = options;
    this.#name = [options.name, location.host].find((name) => name?.trim()) ?? "page";
    this.#consent = checked(options.consent ?? "act");
    this.#tasks = new TaskRegistry(builtInTasks(this.#logs, options.capture));
    for (const [name, task] of Object.entries(options.tasks ?? {})) this.#tasks.add(name, task);
    this.#store = new SessionStore(url, this.#name);
    this.#link = new Link({
      url,
      token: options.token.trim(),
      hello: () => this.#hello(),
      dispatcher: () => this.#dispatcher,
      onState: (state, refusal) => this.#onState(state, url, refusal),
      warn,
    });
    this.#session = this.#store.take();
    this.#dispatcher = this.#resume();
  }

  get id(): string {
    return this.#session.projectId;
  }

  get state(): LinkState {
    return this.#state;
  }

  join(): Promise<void> {
    const { signal } = this.#lifetime;
    this.#dial();
    followConsole(this.#logs, signal);
    addEventListener("pagehide", () => this.#unload(), { signal });
    // Back from the browser's cache, after other pages may have carried the session on.
    addEventListener("pageshow", ({ persisted }) => persisted && this.#restart(this.#store.take()), { signal });
    return new Promise((resolve, reject) => (this.#answered = (refusal) => (refusal ? reject(refusal) : resolve())));
  }

  registerTask(name: string, task: Task): () => void {
    const announce = (): void => this.#link.send(encode({ type: "update", tasks: this.#tasks.specs() }));
    const remove = this.#tasks.add(name, task);
    announce();
    return () => {
      remove();
      announce();
    };
  }

  setConsent(consent: Consent): void {
    this.#dispatcher.consent = this.#consent = checked(consent);
    if (consent !== "act") this.#dispatcher.cancelAll();
    this.#link.send(encode({ type: "update", status: this.#status() }));
  }

  close(): void {
    this.#link.send(encode({ type: "goodbye" }));
    this.#suspend();
    this.#lifetime.abort();
    this.#state = "closed";
  }

  #resume(): Dispatcher {
    this.#logs.restore(this.#session.logs);
    const dispatcher = new Dispatcher(
      (method, params) => this.#route(method, params),
      this.#link.send,
      this.#session.journal,
    );
    dispatcher.consent = this.#consent;
    return dispatcher;
  }

  #dial(): void {
    this.#link.dial();
    this.#releaseClaim = claim(this.id, () => this.#restart(this.#store.fresh()));
  }

  #restart(session: Session): void {
    this.#suspend();
    this.#session = session;
    this.#dispatcher = this.#resume();
    this.#dial();
  }

  #suspend(): void {
    this.#link.close();
    this.#releaseClaim?.();
    this.#dispatcher.cancelAll();
  }

  /** A page cannot tell a reload from being closed, so the hub waits only briefly. */
  #unload(): void {
    const isKept = this.#store.leave({ ...this.#session, journal: this.#dispatcher.save(), logs: this.#logs.save() });
    const withinMs = Math.max(0, Math.round(this.#options.reloadWithinMs ?? RELOAD_WITHIN_MS));
    this.#link.send(encode(isKept ? { type: "reloading", withinMs } : { type: "goodbye" }));
    this.#suspend();
  }

  #onState(state: LinkState, url: URL, refusal?: Failure): void {
    if (state === "unreachable" && this.#state === "connecting") {
      warn(
        `no hub let this page in at ${url.host}; still trying. Check that one runs, and that it has --allow-origin ${location.origin}`,
      );
    }
    if (refusal) this.close();
    this.#state = state;
    this.#answered?.(refusal);
  }

  #route(method: string, params: unknown): Handler {
    if (method === "task.run") return this.#tasks.handler(params as { name: string; args?: unknown });
    return uiHandler(method, params, { target: this.#target(), logs: this.#logs, capture: this.#options.capture });
  }

  #target(): { id: string; name: string; path: string } {
    return { id: `live:${this.#session.id.slice(0, 5)}.1`, name: document.title || this.#name, path: pageAddress() };
  }

  #status(): object {
    const { id, name: title } = this.#target();
    const warnings = this.#options.capture
      ? []
      : ["Screenshots are off: the page gave connect() no `capture` function."];
    return { consent: this.#consent, windows: [{ id, title }], warnings };
  }

  #hello(): string {
    return encode({
      type: "hello",
      protocol: PROTOCOL_VERSION,
      project: {
        id: this.id,
        name: this.#name,
        engine: "web",
        path: pageAddress(),
        ...describeBrowser(navigator.userAgent),
      },
      session: this.#session.id,
      capabilities: UI_METHODS,
      tasks: this.#tasks.specs(),
      status: this.#status(),
    });
  }
}

/** Takes the hub's base address, or its MCP or link address. */
function linkAddress(hub: string | URL | undefined): URL {
  const given = String(hub ?? import.meta.url.replace(/[^/]*$/, ""));
  if (!/^(http|ws)s?:\/\/./.test(given))
    fail("invalid_argument", "`url` must be the hub's address, such as http://127.0.0.1:7341.");
  const { protocol, host, pathname } = new URL(given);
  return new URL(`${protocol.replace("http", "ws")}//${host}${pathname.replace(/(\/mcp|\/link)?\/*$/, "")}/link`);
}

function checked(consent: Consent): Consent {
  return ["off", "look", "act"].includes(consent)
    ? consent
    : fail("invalid_argument", '`consent` must be "off", "look" or "act".');
}

function warn(message: string): void {
  console.warn(`uihub: ${message}`);
}
