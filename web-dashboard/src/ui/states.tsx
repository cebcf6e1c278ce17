/** What a part of the page shows when it has nothing yet, nothing at all, or a failure. */

import type { ComponentChildren, VNode } from "preact";
import { Refusal } from "../api/http.ts";
import { Icon, type IconName } from "./Icon.tsx";
import { Prose } from "./Prose.tsx";

export function Empty(props: { icon: IconName; title: string; children?: ComponentChildren }): VNode {
  return (
    <div class="empty">
      <span class="empty-mark viewfinder">
        <Icon name={props.icon} />
      </span>
      <h2>{props.title}</h2>
      {props.children}
    </div>
  );
}

export function Loading({ what }: { what: string }): VNode {
  return (
    <p class="loading" role="status">
      <span class="spinner" />
      {what}…
    </p>
  );
}

export function Problem({ error, retry }: { error: Error | undefined; retry?: () => void }): VNode | null {
  if (!error) return null;
  return (
    <div class="notice notice-bad" role="alert">
      <Icon name="alert" />
      <p>
        {error instanceof Refusal && <code>{error.code}</code>} <Prose text={error.message} />
      </p>
      {retry && (
        <button type="button" class="button small" onClick={retry}>
          Try again
        </button>
      )}
    </div>
  );
}

export function Notice(props: { tone?: "warn" | "bad"; icon: IconName; children: ComponentChildren }): VNode {
  return (
    <div class={`notice notice-${props.tone ?? "plain"}`}>
      <Icon name={props.icon} />
      <p>{props.children}</p>
    </div>
  );
}
