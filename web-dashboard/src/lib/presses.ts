/** One press is one action, whether it is a double click, a double Enter or a held key. */

import { type Signal, signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { asError } from "./hooks.ts";

/** A button rests this long after its work, which may end between the two halves of a double press. */
const REST_MS = 500;

/** Does what the user asked for, one request at a time. */
export class Action {
  readonly #state: Signal<{ phase: "ready" | "busy" | "resting"; error?: Error }> = signal({ phase: "ready" });

  get busy(): boolean {
    return this.#state.value.phase === "busy";
  }

  get error(): Error | undefined {
    return this.#state.value.error;
  }

  /** For its button, which stays focusable. */
  get attributes(): { "aria-busy": boolean; "aria-disabled": boolean } {
    return { "aria-busy": this.busy, "aria-disabled": this.#state.value.phase !== "ready" };
  }

  run(work: () => Promise<void>): void {
    if (this.#state.peek().phase !== "ready") return;
    this.#state.value = { phase: "busy" };
    work().then(
      () => this.#rest(),
      (thrown: unknown) => this.#rest(asError(thrown)),
    );
  }

  #rest(error?: Error): void {
    this.#state.value = { phase: "resting", error };
    const wake = (): void => {
      clearTimeout(timer);
      removeEventListener("input", wake);
      this.#state.value = { phase: "ready", error };
    };
    const timer = setTimeout(wake, REST_MS);
    // Whoever has changed the form means the next press.
    addEventListener("input", wake);
  }
}

export function useAction(): Action {
  return useState(() => new Action())[0];
}

/** The second half of a slow double click may land on another button, such as one in the dialog that the first opened. */
export function ignoreRepeatedPresses(): void {
  const ignore = (event: Event, selector: string): void => {
    if (!(event.target instanceof Element && event.target.closest(selector))) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", (event) => event.detail > 1 && ignore(event, ".button, dialog .icon-button"), true);
  addEventListener(
    "keydown",
    (event) => event.repeat && event.key === "Enter" && ignore(event, "input, select, button"),
    true,
  );
}
