import { signal, useComputed } from "@preact/signals";
import type { VNode } from "preact";
import { span } from "../lib/format.ts";

const TICK_MS = 5000;

const now = signal(Date.now());
setInterval(() => (now.value = Date.now()), TICK_MS);

function relative(at: number, from: number): string {
  if (Math.abs(from - at) < 2 * TICK_MS) return "just now";
  return at < from ? `${span(from - at)} ago` : `in ${span(at - from)}`;
}

function Ticking({ at }: { at: number }): VNode {
  // Bound straight to its text node, so that a tick renders no component.
  const text = useComputed(() => relative(at, now.value));
  const date = new Date(at);
  return (
    <time dateTime={date.toISOString()} title={date.toLocaleString()}>
      {text}
    </time>
  );
}

/** A moment, in milliseconds since 1970, as "5 min ago" or "in 3 days". */
export function Relative({ at }: { at: number }): VNode {
  return <Ticking key={at} at={at} />;
}

/** The time of day, with the date unless that is today. */
export function Clock({ at }: { at: number }): VNode {
  const date = new Date(at);
  const today = date.toDateString() === new Date().toDateString();
  const day = today ? "" : `${date.toLocaleDateString(undefined, { month: "short", day: "numeric" })} `;
  return (
    <time dateTime={date.toISOString()} title={date.toLocaleString()}>
      {day + date.toLocaleTimeString(undefined, { hourCycle: "h23" })}
    </time>
  );
}
