import { addAccessButton } from "./access-button.ts";
import type { Connection, ConnectOptions, Task } from "./api.ts";
import { watchSecretFields } from "./dom/secret-fields.ts";
import { Failure, fail } from "./failure.ts";
import { Access, type Choices, isLoopback, isMemberToken } from "./link/access.ts";
import { describeBrowser, plainAddress } from "./link/browser.ts";
import { Dispatcher } from "./link/dispatcher.ts";
import { encode } from "./link/frames.ts";
import { Link, warn } from "./link/link.ts";
import { type Session, claim, freshSession, leaveSession, takeSession } from "./link/session.ts";
import { LogBuffer } from "./logs/buffer.ts";
import { followConsole } from "./logs/console.ts";
import { secrets } from "./logs/secrets.ts";
import { CAPABILITIES, route } from "./methods.ts";
import { TaskRegistry } from "./tasks.ts";
import { type Page, TRAITS } from "./ui/page.ts";
import type { Consent, Status, ToHub } from "./wire.ts";

/** Limit: a page's absence while it loads, unless it sets `reloadWithinMs`. The project leaves. */
const RELOAD_WITHIN_MS = 10_000;
const TOKEN = /^[\w.~-]+$/;
const MAKE_A_TOKEN = "To make one, run: uihub token create --name web --role editor";

/** Ties the link, the tasks and the page's life cycle together. */
export class PageEngine implements Connection {
  state: Connection["state"] = "connecting";
  /** Settles once the hub has answered or been found unreachable, or there is no token to ask it with. */
  readonly answered = Promise.withResolvers<undefined>();

  readonly #options: ConnectOptions;
  readonly #url: URL;
  readonly #name: string;
  readonly #access: Access;
  readonly #tasks: TaskRegistry;
  readonly #logs = new LogBuffer();
  readonly #lifetime = new AbortController();
  readonly #redrawButton: ((tokenPrompt?: string) => void) | undefined;
  #session!: Session;
  #dispatcher!: Dispatcher;
  /** Absent until there is a token. */
  #link: Link | undefined;
  #claim = new AbortController();
  #wasTokenRefused = false;

  constructor(options: ConnectOptions) {
    checkToken(options);
    this.#options = options;
    this.#url = linkAddress(options.url);
    this.#name = [options.name, location.host].find((name) => name?.trim()) ?? "page";
    this.#access = new Access(this.#url, this.#name, options);
    this.#tasks = new TaskRegistry(options.tasks);

    const { signal } = this.#lifetime;
    const resume = (): void => this.#start(takeSession(this.#url, this.#name));
    resume();
    this.#redrawButton = options.button === false ? undefined : addAccessButton(this.#access, signal);
    this.#access.addEventListener("change", () => this.#applyAccess(), { signal });
    this.#access.follow(signal);
    this.#applyAccess();
    watchSecretFields(signal);
    followConsole(this.#logs, signal);
    addEventListener("pagehide", () => this.#unload(), { signal });
    // Back from the browser's cache, after other pages may have carried the session on.
    addEventListener("pageshow", ({ persisted }) => persisted && resume(), { signal });
  }

  get id(): string {
    return this.#session.projectId;
  }

  registerTask(name: string, task: Task): () => void {
    const announce = (): void => this.#send({ type: "update", tasks: this.#tasks.specs() });
    this.#tasks.add(name, task);
    announce();
    return () => {
      if (this.#tasks.get(name) === task) this.#tasks.delete(name);
      announce();
    };
  }

  setConsent(consent: Consent): void {
    this.#access.setConsent(consent);
  }

  choose({ others = this.#access.choices.others, paused = this.#access.choices.paused }: Choices): void {
    this.#access.choose({ others, paused });
  }

  close(): void {
    this.#send({ type: "goodbye" });
    this.#hangUp();
    this.#lifetime.abort();
    this.state = "closed";
  }

  #send(message: ToHub): void {
    this.#link?.send(encode(message));
  }

  #start(session: Session): void {
    if (this.#link) this.#hangUp();
    this.#session = session;
    this.#logs.restore(session.logs);
    const routeHere = (method: string, params: unknown) => route(method, params, this.#page(), this.#tasks);
    const send: Link["send"] = (frame) => this.#link?.send(frame);
    this.#dispatcher = new Dispatcher({ access: this.#access, route: routeHere, send }, session.journal);
    this.#dial();
  }

  #dial(): void {
    if (!this.#link) return;
    this.#link.dial();
    this.#claim = new AbortController();
    claim(this.id, () => this.#start(freshSession(this.#name)), this.#claim.signal);
  }

  #hangUp(): void {
    this.#link?.close();
    this.#claim.abort();
    this.#dispatcher.cancelAll();
  }

  /** A page cannot tell a reload from being closed, so the hub waits only briefly. */
  #unload(): void {
    const session = { ...this.#session, journal: this.#dispatcher.save(), logs: this.#logs.save() };
    const withinMs = Math.max(0, Math.round(this.#options.reloadWithinMs ?? RELOAD_WITHIN_MS));
    this.#send(leaveSession(this.#url, this.#name, session) ? { type: "reloading", withinMs } : { type: "goodbye" });
    this.#hangUp();
  }

  #applyAccess(): void {
    const token = this.#options.token?.trim() ?? this.#access.choices.token;
    if (!this.#link && token && TOKEN.test(token)) {
      this.#access.joinsAsMember = isMemberToken(token);
      const callbacks = { dispatcher: () => this.#dispatcher, hello: () => this.#hello() };
      this.#link = new Link({ url: this.#url, token, ...callbacks, onState: (state) => this.#onState(state) });
      this.#dial();
    }
    if (!this.#link) this.answered.resolve(undefined);
    const prompt = this.#wasTokenRefused || token ? "That token was refused." : "Paste a token to join the hub.";
    this.#redrawButton?.(this.#link ? undefined : `${prompt} ${MAKE_A_TOKEN}`);
    this.#dispatcher.cancelForbidden();
    this.#send({ type: "update", status: this.#status() });
  }

  #onState(state: "connected" | "unreachable" | Failure): void {
    if (!(state instanceof Failure)) {
      const permission = isLoopback(location)
        ? ""
        : ". On a public site, the page must also use HTTPS and have the browser's Local Network Access permission";
      // A bundler has made the module a part of the page's own site.
      const isOwnSite = this.#options.url === undefined && this.#url.host === location.host;
      const advice = isOwnSite
        ? "Give connect() the hub's address as `url`, such as http://127.0.0.1:7341"
        : `Check that one runs, and that it has --allow-origin ${location.origin}${permission}`;
      if (state === "unreachable" && this.state === "connecting")
        warn(`no hub let this page in at ${this.#url.host}; still trying. ${advice}`);
      this.state = state;
      this.answered.resolve(undefined);
    } else if (this.#options.askForToken && /^(unauthorized|forbidden)$/.test(state.code)) {
      this.#hangUp();
      this.#link = undefined;
      this.#wasTokenRefused = true;
      this.state = "connecting";
      this.#access.choose({ token: undefined });
    } else {
      this.close();
      this.state = "refused";
      this.answered.reject(state);
    }
  }

  #page(): Page {
    const { capture } = this.#options;
    const name = secrets.redact(document.title) || this.#name;
    const traits = { capturable: Boolean(capture), ...TRAITS };
    const target = { id: `live:${this.#session.id.slice(0, 5)}.1`, name, path: plainAddress(), traits };
    return { target, logs: this.#logs, capture };
  }

  #status(): Status {
    const { id, name: title } = this.#page().target;
    // The most that someone other than the owner may do.
    const consent = (["act", "look"] as const).find((effect) => !this.#access.objection({}, effect)) ?? "off";
    const warnings = [];
    if (!this.#options.capture) warnings.push("Screenshots are off: the page gave connect() no `capture` function.");
    if (this.#access.choices.paused) warnings.push("The owner has paused all access.");
    return { consent, paused: this.#access.choices.paused, windows: [{ id, title }], warnings };
  }

  #hello(): ToHub {
    const browser = describeBrowser(navigator.userAgent);
    const project = { id: this.id, name: this.#name, engine: "web", path: plainAddress(), ...browser };
    const abilities = { capabilities: CAPABILITIES, tasks: this.#tasks.specs() };
    return { type: "hello", protocol: 1, project, session: this.#session.id, status: this.#status(), ...abilities };
  }
}

function checkToken({ token, askForToken, button }: ConnectOptions): void {
  if (askForToken && (token !== undefined || button === false))
    fail("invalid_argument", "`askForToken` asks on the page's button. Leave out `token` and `button`.");
  if (!askForToken && (typeof token !== "string" || !TOKEN.test(token.trim())))
    fail("invalid_argument", `Give \`askForToken: true\`, or a \`token\`. ${MAKE_A_TOKEN}`);
  if (token && !isLoopback(location))
    warn("every visitor can read the token in this page. Revoke it, and give connect() `askForToken: true` instead");
}

/** Takes the hub's base address, or its MCP or link address. */
function linkAddress(hub: string | URL | undefined): URL {
  const given = String(hub ?? import.meta.url.replace(/[^/]*$/, ""));
  if (!/^(http|ws)s?:\/\/./.test(given))
    fail("invalid_argument", "`url` must be the hub's address, such as http://127.0.0.1:7341.");
  const { protocol, host, pathname } = new URL(given);
  return new URL(`${protocol.replace("http", "ws")}//${host}${pathname.replace(/(\/mcp|\/link)?\/*$/, "")}/link`);
}
