// Enters text and values as a user would, and fails where the control takes none of it.
import { checkedOf, isCheckable, isEditable, isField, sliderValue } from "../dom/content.ts";
import { failOn, notReady } from "../dom/refs.ts";
import { settle, settleAfter } from "../dom/settling.ts";
import { focusedElement, is, windowOf } from "../dom/tree.ts";
import { fail } from "../failure.ts";
import { nextTask } from "../time.ts";
import { aim, requireEnabled, requireVisible, standInFor } from "./aim.ts";
import { fire } from "./events.ts";
import { booleanFor, contentOf, edit, fieldOf, hasCaret, setValue } from "./fields.ts";
import { moveFocus } from "./focus.ts";
import { selectAll } from "./key-actions.ts";
import { holdKey } from "./keyboard.ts";
import { Press } from "./press.ts";

const MAX_TYPED_LENGTH = 16_000;
/** Limit: the arrow keys that `setValue` sends to an ARIA slider. It is `not_interactable`. */
const MAX_SLIDER_KEYS = 1000;
/** Past these, a plain field gets its keys with no pause for drawing, which would make a long text take a minute. */
const PATIENT_KEYS = 200;

/** An input on its way. */
export interface Course {
  signal: AbortSignal;
  /** Says whether a page that unloaded now would have had only a part of the text or value. */
  setPartial(isPartial: boolean): void;
}

/** Clicks the field and types, key by key where the field has a caret. */
export async function typeInto(field: Element, text: string, clear: boolean, course: Course): Promise<void> {
  if (text.length > MAX_TYPED_LENGTH)
    fail("invalid_argument", `\`text\` may have ${MAX_TYPED_LENGTH} characters at most. Type it in parts.`);
  if (!isField(field)) failOn(field, 'is not a text field. find_objects lists those with `component: "input"`.');
  requireWritable(field);
  const point = aim(field);
  const takesKeys = hasCaret(field) || isEditable(field);
  course.setPartial(takesKeys);
  if (takesKeys) new Press(point).release();
  moveFocus(field);
  if (!takesKeys) return assign(field, clear || !is(field, "input") ? text : field.value + text);

  // An editor puts its caret somewhere a moment after it gains the focus.
  await (hasCaret(field) ? nextTask() : settle());
  const before = contentOf(field);
  const characters = Array.from(text.replace(/\r\n?/g, "\n"));
  // Each is said ahead of the last change, which may itself unload the page.
  if (characters.length === 0) course.setPartial(false);
  await (hasCaret(field) ? prepareField(field, clear) : prepareEditor(field, clear));
  const start = text ? contentOf(field) : before;
  let hasChanged = !text && !(clear && before.trim());
  for (const [at, character] of characters.entries()) {
    course.signal.throwIfAborted();
    if (at === characters.length - 1) course.setPartial(false);
    // A line break or a tab in the text must neither submit nor leave the field.
    if (!/\p{Cc}/u.test(character)) holdKey(character)();
    else if (!is(field, "input")) edit(focusedElement(), "insertText", character);
    // Editors and frameworks take in one key after its events have ended, and would lose the next.
    await (at < PATIENT_KEYS || isEditable(field) ? nextTask() : undefined);
    hasChanged ||= contentOf(field) !== start || !field.isConnected;
  }
  if (!hasChanged && (await staysSo(() => contentOf(field) === start))) {
    const isFull = hasCaret(field) && field.maxLength === start.length;
    const cause = isFull ? `is full at ${start.length} characters` : "refuses them";
    failOn(field, `got the keys, but they changed nothing: it ${cause}. Check what it accepts.`);
  }
  if (hasCaret(field)) fire(field, "change");
}

/** Sets any control that ui_inspect lists with a value. */
export async function enterValue(element: Element, value: unknown, course: Course): Promise<void> {
  const control = fieldOf(element);
  requireVisible(standInFor(element));
  requireWritable(control);
  if (sliderValue(control) !== undefined) await slideTo(control, parseFloat(String(value)), course);
  else if (checkedOf(control) !== undefined) await switchTo(control, booleanFor(control, value));
  else if (isEditable(control)) await typeInto(control, String(value), true, course);
  else await assign(control, value);
}

function requireWritable(control: Element): void {
  if (control.matches("[readonly], [aria-readonly=true]")) notReady(control, "is read-only.");
  requireEnabled(control);
}

/** Whether this holds even once the page has had time to answer. */
async function staysSo(holds: () => boolean): Promise<boolean> {
  if (holds()) await settle();
  return holds();
}

/** It is emptied without a key, which a plain field may take for a command, such as removing the last tag. */
async function prepareField(field: HTMLInputElement | HTMLTextAreaElement, clear: boolean): Promise<void> {
  field.setSelectionRange(clear ? 0 : field.value.length, field.value.length);
  if (clear) edit(field, "deleteContentBackward");
  if (clear) await nextTask();
}

/** Rich editors delete on the key itself. */
async function prepareEditor(editor: Element, clear: boolean): Promise<void> {
  selectAll(editor);
  if (!clear) editor.ownerDocument.getSelection()?.collapseToEnd();
  // An editor keeps a selection of its own, and the browser would tell it only after the next key.
  editor.ownerDocument.dispatchEvent(new Event("selectionchange"));
  await settle();
  if (clear) await settleAfter(() => holdKey("Backspace")(), true);
}

async function assign(control: Element, value: unknown): Promise<void> {
  const before = contentOf(control);
  const listening = new AbortController();
  let taken = before;
  // Read before the page's handlers, which may put the old value back.
  const note = (): void => void (taken = contentOf(control));
  windowOf(control).addEventListener("input", note, { capture: true, signal: listening.signal });
  try {
    setValue(control, value);
  } finally {
    listening.abort();
  }
  await nextTask();
  // A menu of commands is meant to go back to empty.
  const resets = is(control, "select") && control.value === "";
  if (taken !== before && !resets && (await staysSo(() => contentOf(control) === before)))
    failOn(control, "was given the value, but the page put the old one back. Check what it accepts.");
}

async function switchTo(control: Element, isOn: boolean): Promise<void> {
  if (checkedOf(control) === isOn) return;
  await settleAfter(() => (isCheckable(control) ? setValue(control, isOn) : new Press(aim(control)).release()));
  if (await staysSo(() => control.isConnected && checkedOf(control) !== isOn))
    failOn(control, `was clicked, but is still ${isOn ? "off" : "on"}. See whether the page asks for something first.`);
}

/** By its arrow keys, which every such slider has. It stops at the step that is nearest. */
async function slideTo(slider: Element, wanted: number, course: Course): Promise<void> {
  if (!Number.isFinite(wanted)) failOn(slider, "takes a number.", "invalid_argument");
  const gap = (): number => wanted - (sliderValue(slider) ?? wanted);
  const stepsOn = async (before: number): Promise<boolean> => {
    course.signal.throwIfAborted();
    course.setPartial(true);
    holdKey(before > 0 ? "ArrowUp" : "ArrowDown")();
    await nextTask();
    course.setPartial(gap() !== 0);
    return !(await staysSo(() => gap() === before));
  };
  moveFocus(slider);
  for (let keys = 0, before = gap(); before !== 0; keys++, before = gap()) {
    if (keys === MAX_SLIDER_KEYS || !(await stepsOn(before)))
      failOn(slider, `goes by arrow keys to ${wanted - before} and no further. Check its range, or drag it.`);
    if (gap() * before >= 0) continue;
    if (Math.abs(gap()) > Math.abs(before)) await stepsOn(gap());
    return;
  }
}
