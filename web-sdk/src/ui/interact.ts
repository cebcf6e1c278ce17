import { aim, requireEnabled } from "../dom/aim.ts";
import type { Capture } from "../dom/capture.ts";
import { textOf } from "../dom/content.ts";
import { enterValue, typeInto } from "../dom/entry.ts";
import { type Point, boundsOf, centre, localPoint, scrollIntoView, scrollNearest } from "../dom/geometry.ts";
import { changesPage, drag, settle } from "../dom/gestures.ts";
import { focus, holdKey, keyName } from "../dom/keyboard.ts";
import { describe } from "../dom/paths.ts";
import { click, elementAt, hover } from "../dom/pointer.ts";
import { descendants, is, isVisible } from "../dom/tree.ts";
import { Failure, fail } from "../failure.ts";
import type { Call } from "../link/call.ts";
import type { WireFailure } from "../link/protocol.ts";
import { secrets } from "../secrets.ts";
import type { LogBuffer } from "../tasks/logs.ts";
import { contains } from "../text.ts";
import { poll } from "../time.ts";
import { buildFrame } from "./frame.ts";
import { refOf, select, selectOne } from "./selectors.ts";
import { dress } from "./stage.ts";
import type { Diagnostic, InteractRequest, Step, UiFrame } from "./types.ts";
import { capturePieces } from "./view.ts";

const DRAG_MS = 100;
const MAX_LOG_LINES = 100;

interface Outcome {
  ref?: string;
  error?: WireFailure;
  frame?: UiFrame;
}

/** The `ui.interact` method. The page keeps what the stage and the steps change. */
export async function interact(
  { stage, steps }: InteractRequest,
  page: { logs: LogBuffer; capture?: Capture },
  call: Call,
): Promise<object> {
  const { mark } = page.logs;
  const diagnostics: Diagnostic[] = [];
  const outcomes: Outcome[] = [];
  dress(stage, []);
  const before = buildFrame();

  for (const step of steps) {
    call.signal.throwIfAborted();
    const outcome: Outcome = {};
    outcomes.push(outcome);
    try {
      const element = step.action === "waitFor" || !step.selector ? undefined : selectOne(step.selector);
      outcome.ref = element && refOf(element);
      call.resultIfUnloaded = replyOnUnload(before, outcomes, steps);
      if (step.action === "screenshot") {
        if (element) scrollIntoView(element);
        outcome.frame = {
          ...buildFrame(),
          nodes: [],
          pieces: await capturePieces(page.capture, element, call, diagnostics),
        };
      } else {
        await perform(step, element ?? document.documentElement, call.signal);
        await settle();
      }
    } catch (error) {
      if (!(error instanceof Failure) || call.signal.aborted) throw error;
      outcome.error = { code: error.code, message: secrets.redact(error.message) };
      break;
    }
  }
  const logs = page.logs
    .since(mark)
    .slice(-MAX_LOG_LINES)
    .map(({ level, message }) => ({ level, message }));
  return { before, steps: outcomes, after: buildFrame(), logs, diagnostics };
}

/** The steps so far count as done, but for a wait. The trees are left out, since the next page has another. */
function replyOnUnload(before: UiFrame, outcomes: readonly Outcome[], steps: readonly Step[]): object {
  const error = {
    code: "stale_target",
    message: "The page was unloaded before this step ended. Inspect the new one, and go on from there.",
  };
  const done = outcomes
    .slice(0, steps[outcomes.length - 1]?.action === "waitFor" ? -1 : undefined)
    .map(({ ref }): Outcome => ({ ref }));
  const frame = { ...before, nodes: before.nodes.slice(0, 1) };
  const diagnostics: Diagnostic[] = [
    { severity: "warning", kind: "not-modelled", message: "The page navigated, so what changed is not listed." },
  ];
  return { before: frame, steps: done.length < steps.length ? [...done, { error }] : done, after: frame, diagnostics };
}

async function perform(
  step: Exclude<Step, { action: "screenshot" }>,
  element: Element,
  signal: AbortSignal,
): Promise<void> {
  switch (step.action) {
    case "click":
      requireEnabled(element);
      click(aim(element));
      return;
    case "hover":
      hover(aim(element));
      return;
    case "type":
      await typeInto(element, step.text, step.clear, signal);
      return;
    case "key":
      if (step.selector) focus(element);
      holdKey(keyName(step.key), step.modifiers)();
      return;
    case "setValue":
      return enterValue(element, step.value, signal);
    case "scroll":
      scroll(element, step.dx, step.dy);
      return;
    case "drag": {
      requireEnabled(element);
      const from = aim(element);
      const to = step.to ? centre(boundsOf(selectOne(step.to))) : from;
      return dragBy(element, from, { x: to.x - from.x + step.dx, y: to.y - from.y + step.dy }, signal);
    }
    case "waitFor":
      if (await poll(() => isShown(step) !== step.gone, step.timeoutMs, signal)) return;
      return fail(
        "timeout",
        `After ${step.timeoutMs} ms the element is ${step.gone ? "still" : "not"} shown. Inspect the page, or wait longer.`,
      );
    default:
      return fail("unsupported", "This page's SDK does not know that step. Load it from the hub again.");
  }
}

async function dragBy(element: Element, from: Point, by: Point, signal: AbortSignal): Promise<void> {
  // What a canvas draws cannot be observed.
  let isTaken = is(elementAt(from), "canvas");
  const hasChanged = await changesPage(elementAt(from), async () => {
    const press = await drag(from, by, { type: "mouse", durationMs: DRAG_MS, signal });
    isTaken ||= press.isTaken;
  });
  if (!hasChanged && !isTaken)
    fail(
      "not_interactable",
      `${describe(element)} was dragged, but nothing on the page changed. Aim at the part that moves, such as its handle.`,
    );
}

/** A wheel event first, since a canvas or a map scrolls by itself. */
function scroll(element: Element, deltaX: number, deltaY: number): void {
  const { x: clientX, y: clientY } = localPoint(element, centre(boundsOf(element)));
  const wheel = new WheelEvent("wheel", {
    deltaX,
    deltaY,
    clientX,
    clientY,
    bubbles: true,
    cancelable: true,
    composed: true,
  });
  if (element.dispatchEvent(wheel))
    scrollNearest(element === document.documentElement ? document.body : element, deltaX, deltaY);
}

function isShown({ selector, text }: Extract<Step, { action: "waitFor" }>): boolean {
  let matched: Element[] = [];
  try {
    matched = select(selector).filter(isVisible);
  } catch (error) {
    if (!(error instanceof Failure && error.code === "stale_ref")) throw error;
  }
  return text === undefined
    ? matched.length > 0
    : Array.from(descendants(matched)).some((each) => contains(textOf(each), text) && isVisible(each));
}
