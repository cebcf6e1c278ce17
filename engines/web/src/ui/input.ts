// The `ui.input` method: delivers one input, and reports the page after it.
import { LOAD_TAG, elementOf, refOf } from "../dom/refs.ts";
import { settleAfter } from "../dom/settling.ts";
import { frameOf, is } from "../dom/tree.ts";
import { Failure, NotReady } from "../failure.ts";
import { deliver } from "../input/deliver.ts";
import type { RunningCall } from "../link/call.ts";
import { secrets } from "../logs/secrets.ts";
import { listScene } from "../scene/list.ts";
import type { InputReply, InputRequest, Point } from "../wire.ts";
import type { Page } from "./page.ts";
import { closedSnapshot, snapshot } from "./snapshot.ts";
import { awaitMotion, requireAt } from "./stillness.ts";
import { betweenViews } from "./view.ts";

const TOO_LATE = { code: "stale_ref", message: "The page was unloaded before the input was delivered." };
const CUT_SHORT = {
  code: "stale_target",
  message: "The page was unloaded when it had had only a part of the input. Look at it before trying again.",
};

/** Ends when every input so far has ended. */
let queue: Promise<unknown> = Promise.resolve();

/** Inputs take turns, since a page has one focus and one pointer. */
export function input(request: InputRequest, page: Page, call: RunningCall): InputReply | Promise<InputReply> {
  const ref = "ref" in request.input ? request.input.ref : undefined;
  const tooLate = { notReady: TOO_LATE, snapshot: closedSnapshot(page) };
  if (ref && !ref.startsWith(LOAD_TAG)) return tooLate;
  call.keepForUnload(tooLate);
  const taken = queue.then(() => takeTurn(request, ref, page, call));
  queue = taken.catch(() => undefined);
  return taken;
}

async function takeTurn(
  request: InputRequest,
  ref: string | undefined,
  page: Page,
  call: RunningCall,
): Promise<InputReply> {
  const { input, centre, last = false, wantReached } = request;
  let outcome: InputReply = {};
  const report = (now: InputReply): void => call.keepForUnload({ ...(outcome = now), snapshot: closedSnapshot(page) });
  const setPartial = (isPartial: boolean): void =>
    call.keepForUnload({ ...(isPartial ? { error: CUT_SHORT } : outcome), snapshot: closedSnapshot(page) });
  const note = (hit: Element, at?: Point): void => {
    // The blank part of a frame counts as the frame, and that of the page as nothing.
    const element = is(hit, "html") ? frameOf(hit) : hit;
    const ref = element ? refOf(element) : undefined;
    if (wantReached)
      report({ reached: { ref, at, scene: ref ? listScene({ under: [ref], depth: 0, limit: 1 }, page) : undefined } });
  };

  try {
    if (ref && centre) await awaitMotion(ref, centre);
    await betweenViews(() => {
      call.signal.throwIfAborted();
      const element = ref ? elementOf(ref) : document.documentElement;
      if (centre) requireAt(element, centre);
      report({});
      // A page hears of scrolling only with its next frame, and a frame's timers are its own.
      const isPatient = last || input.action === "scroll" || element.ownerDocument !== document;
      return settleAfter(() => deliver(input, element, note, { signal: call.signal, setPartial }), isPatient);
    });
  } catch (error) {
    if (!(error instanceof Failure) || call.signal.aborted) throw error;
    const failure = { code: error.code, message: secrets.redact(error.message) };
    report(error instanceof NotReady ? { notReady: failure } : { error: failure });
  }
  return { ...outcome, snapshot: await snapshot(request, page) };
}
