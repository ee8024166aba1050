// Keys pressed while the server is answering belong to the page that is about to arrive.
// They wait here, and are pressed again in order once it has.
import { caretAfter, editFor, isOurs } from "./logic/keyboard.js";
import { all, dialog, one, say } from "./table_parts.js";

const TEXT_BOXES = "textarea, input:not([type]), input[type=text]";
const PRESSABLE = "button, summary, [type=checkbox], [type=radio]";
const FOCUSABLE = "a[href], button, input, select, textarea, summary, [tabindex='0']";

const waiting = [];
const requests = new Set(); // in flight, and about to change what keys mean
const completions = new Set(); // in flight for the command line. Only Tab needs them.

export const isBusy = () => requests.size > 0;

function mustWait(press) {
  return isBusy() || (press.key === "Tab" && completions.size > 0);
}

function hold(event) {
  if (!event.isTrusted || !isOurs(event)) return;
  if (!waiting.length && !mustWait(event)) return;
  const { key, shiftKey, ctrlKey, metaKey, repeat } = event;
  waiting.push({ key, shiftKey, ctrlKey, metaKey, repeat });
  event.preventDefault();
  event.stopPropagation();
}

// A browser does nothing of its own for a key that a script presses, so these stand in for it.

function tab(from, backwards) {
  const within = dialog.open ? dialog : document;
  const reachable = (element) => !element.matches(":disabled") && element.getClientRects().length > 0;
  const stops = all(FOCUSABLE, within).filter((element) => element === from || reachable(element));
  if (backwards) stops.reverse();
  const side = backwards ? Node.DOCUMENT_POSITION_PRECEDING : Node.DOCUMENT_POSITION_FOLLOWING;
  const next = stops.find((element) => from.compareDocumentPosition(element) & side) ?? stops[0];
  next?.focus();
  if (next?.matches(TEXT_BOXES)) next.select();
}

function edit(box, key) {
  const caret = caretAfter(key, box);
  if (caret !== undefined) return box.setSelectionRange(caret, caret);
  const change = editFor(key, box);
  if (!change) return;
  box.setRangeText(change.text, change.start, change.end, "end");
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

function enter(element) {
  if (element.matches("textarea")) edit(element, "\n");
  else if (element.matches("button, a, summary")) element.click();
  else if (element.form) submit(element.form);
}

// Enter presses a form's first button, if it has one.
function submit(form) {
  const button = one("button:not([type=button])", form);
  if (button) button.click();
  else form.requestSubmit();
}

function pressAgain(press) {
  const event = new KeyboardEvent("keydown", { ...press, bubbles: true, cancelable: true });
  const isLeftToTheBrowser = document.activeElement.dispatchEvent(event);
  if (!isLeftToTheBrowser || press.ctrlKey || press.metaKey) return;
  const focused = document.activeElement;
  if (press.key === "Escape") dialog.close();
  else if (press.key === "Tab") tab(focused, press.shiftKey);
  else if (press.key === "Enter") enter(focused);
  else if (focused.matches(TEXT_BOXES)) edit(focused, press.key);
  else if (press.key === " " && focused.matches(PRESSABLE)) focused.click();
}

// They were meant for what would have followed, which did not happen.
function dropKeys() {
  const keys = waiting.splice(0).map(({ key }) => key);
  if (keys.length) say(`The keys pressed after that were not used: ${keys.join(" ")}`);
}

export function noteAnswer(xhr) {
  requests.delete(xhr);
  completions.delete(xhr);
}

export function releaseKeys({ refused }) {
  if (refused) dropKeys();
  // A key may ask the server again, and then the rest go on waiting.
  while (waiting.length && !mustWait(waiting[0])) pressAgain(waiting.shift());
}

addEventListener("keydown", hold, true);

document.addEventListener("htmx:beforeSend", ({ detail: { xhr, elt } }) => {
  if (elt.matches("#command input")) completions.add(xhr);
  else if (!elt.matches("[hx-trigger^=refresh]")) requests.add(xhr);
});
