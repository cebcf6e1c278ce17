// One input, to an element that the hub has found.
import { listen } from "../dom/changes.ts";
import { boundsOf, centre } from "../dom/geometry.ts";
import { elementOf, failOn } from "../dom/refs.ts";
import { scrollNearest } from "../dom/scrolling.ts";
import { settle } from "../dom/settling.ts";
import { focusedElement, is, lineage } from "../dom/tree.ts";
import { fail } from "../failure.ts";
import { delay } from "../time.ts";
import type { Input, Point } from "../wire.ts";
import { aim, controlOf, requireEnabled, requireVisible } from "./aim.ts";
import { type Course, enterValue, typeInto } from "./entry.ts";
import { fireAt } from "./events.ts";
import { fieldOf } from "./fields.ts";
import { moveFocus } from "./focus.ts";
import { holdKey, keyFor, navigate } from "./keyboard.ts";
import { elementAt, hover } from "./pointer.ts";
import { Press } from "./press.ts";

const DRAG_MS = 100;

/** Hears where the input is about to go. */
type Note = (reached: Element, at?: Point) => void;

export async function deliver(input: Input, element: Element, note: Note, course: Course): Promise<void> {
  const { signal } = course;
  switch (input.action) {
    case "click": {
      requireEnabled(element);
      const at = aim(element);
      note(controlOf(element), at);
      new Press(at).release();
      break;
    }
    case "gesture": {
      const at = input.at ?? aim(element);
      note(elementAt(at), at);
      return new Press(at, input.mouse ? "mouse" : "touch").stroke(input.dx, input.dy, input.durationMs, signal);
    }
    case "hover":
      hover(aim(element));
      break;
    case "type":
      note(fieldOf(element));
      return typeInto(fieldOf(element), input.text, input.clear, course);
    case "setValue":
      return enterValue(element, input.value, course);
    case "key": {
      const key = keyFor(input.key);
      if (input.ref) focus(element);
      note(focusedElement());
      const release = holdKey(key, input.modifiers);
      return (input.holdMs ? delay(input.holdMs, signal) : Promise.resolve()).finally(release);
    }
    case "navigate":
      navigate(input.direction);
      break;
    case "scroll":
      requireVisible(element);
      // A wheel event first, since a canvas or a map scrolls by itself.
      if (fireAt(element, "wheel", centre(boundsOf(element)), { deltaX: input.dx, deltaY: input.dy }))
        scrollNearest(element, input.dx, input.dy);
      break;
    case "drag":
      return drag(element, input.to ? elementOf(input.to) : undefined, input.dx, input.dy, signal);
    default:
      fail("unsupported", "This page's SDK does not know that input. Load it from the hub again.");
  }
}

function focus(element: Element): void {
  requireVisible(element);
  requireEnabled(element);
  moveFocus(fieldOf(element));
}

async function drag(element: Element, goal: Element | undefined, dx: number, dy: number, signal: AbortSignal) {
  if (goal) requireVisible(goal);
  requireEnabled(element);
  const from = aim(element);
  const to = goal ? centre(boundsOf(goal)) : from;
  const grabbed = elementAt(from);
  const roots = lineage(grabbed).map((each) => each.getRootNode());
  const changed = listen(roots, ["input", "scroll"]);
  try {
    const press = new Press(from);
    await press.stroke(to.x - from.x + dx, to.y - from.y + dy, DRAG_MS, signal);
    // What a canvas draws cannot be observed.
    const wasInVain = (): boolean => !changed.signal.aborted && !press.isTaken && !is(grabbed, "canvas");
    if (wasInVain()) await settle();
    if (wasInVain())
      failOn(element, "was dragged, but nothing on the page changed. Aim at what moves, such as a handle.");
  } finally {
    changed.abort();
  }
}
