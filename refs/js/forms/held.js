// Follows the fields of the action under way through whatever the page does to their nodes.

import { listenDuringAction, whenActionEnds } from "../act/action.js";
import { defineOp } from "../base/ops.js";
import { kindOf } from "../model/fields.js";
import { ListBefore } from "../model/list-before.js";
import { entriesByRef, rebaseRow } from "../model/refs.js";
import { codeBoxes } from "./find.js";
import { rememberField, successorsOf } from "./successors.js";
import { heldText } from "./value.js";

/**
 * @typedef {object} Held
 * @property {Element} field
 * @property {string} value what it held at first
 * @property {ListBefore} list
 * @property {HTMLInputElement[]} boxes those of its code
 * @property {number} [rows] how many its list had
 * @property {Contents} [given] what it held for the page's handlers, unless these cancelled that
 * @property {boolean} [taken] whether those handlers removed it
 * @property {Promise<Contents | undefined>} last what it holds when its document is left
 */

/** @typedef {{value: string, joined?: string}} Contents */

/** @type {Map<number, Held>} */
const heldFields = new Map();

/** @param {number} ref @param {Element} field */
export function holdField(ref, field) {
  if (heldFields.has(ref)) return;
  const { promise, resolve } = /** @type {PromiseWithResolvers<Contents | undefined>} */ (Promise.withResolvers());
  /** @type {Held} */
  const held = { field, value: heldText(field), list: new ListBefore(field), boxes: codeBoxes(field), last: promise };
  held.rows = held.list.box?.parentElement?.childElementCount;
  heldFields.set(ref, held);
  rememberField(ref, field);
  whenActionEnds(() => {
    heldFields.delete(ref);
    resolve(undefined);
  });
  // The page's handler that leaves may not be done with the field yet.
  listenDuringAction(["beforeunload"], () => queueMicrotask(() => resolve(contentsOf(ref, field))));
  listenDuringAction(["input", "click"], (/** @type {Event} */ event) => {
    if (event.isTrusted && field.isConnected) noteGiven(held, event, contentsOf(ref, field));
  });
}

/** A framework resets the node that it has just removed, so what the page was given is read beforehand.
 * @param {Held} held @param {Event} event @param {Contents} given */
function noteGiven(held, event, given) {
  const afterHandlers = (/** @type {Event} */ later) => {
    if (later === event) Object.assign(held, { given: event.defaultPrevented ? undefined : given, taken: !held.field.isConnected });
  };
  addEventListener(event.type, afterHandlers, { once: true });
  whenActionEnds(() => removeEventListener(event.type, afterHandlers));
}

/** What a field holds, or held when it left the page. @param {number} ref @param {Element} field @returns {Contents} */
export function contentsOf(ref, field) {
  const held = heldFields.get(ref);
  if (held?.taken && held.given && !field.isConnected) return held.given;
  const boxes = field === held?.field ? held.boxes : codeBoxes(field);
  return { value: heldText(field), joined: boxes.length ? boxes.map((box) => box.value).join("") : undefined };
}

/** What a box held whose row has left a list that reuses its nodes. @param {number} ref */
export function contentsOfDroppedRow(ref) {
  const held = heldFields.get(ref);
  const rows = held?.list.box?.parentElement?.childElementCount;
  return held && kindOf(held.field) === "toggle" && held.list.hasShifted() && (rows ?? 0) < (held.rows ?? 0) ? held.given : undefined;
}

// Answers only if the document is left during the action. From then on the page would answer no call.
defineOp("forms.lastContents", async ({ ref }) => (await heldFields.get(ref)?.last) ?? null);

/** @type {((last: Held["last"] | undefined) => void) | undefined} */
let awaitsEdit;

// The same for the field that the next call finds and begins to edit, which saves the round trip in between.
defineOp("forms.lastContentsOfNextEdit", async () => {
  awaitsEdit?.(undefined);
  return (await /** @type {Held["last"]} */ (new Promise((resolve) => (awaitsEdit = resolve)))) ?? null;
});

/** @param {number} ref */
export function announceEdit(ref) {
  awaitsEdit?.(heldFields.get(ref)?.last);
  awaitsEdit = undefined;
}

/**
 * A field after input: itself, what a re-render has put in its place, or the removed node if nothing has.
 * It is undefined where that cannot be told. Nothing but a checkbox is followed to another row's node, where a second
 * try would write into the wrong row.
 * @param {number} ref
 */
export function fieldNow(ref) {
  const [entry, held] = [entriesByRef.get(ref), heldFields.get(ref)];
  const field = held?.field ?? entry?.element.deref();
  if (!entry || !field) return undefined;
  if (!field.isConnected) {
    const [successor, rival] = successorsOf(entry).filter((each) => !held?.list.isAnothers(each));
    return rival ? undefined : (successor ?? field);
  }
  if (!held?.list.hasShifted()) return field;
  return kindOf(field) === "toggle" ? held.list.successorOf(field) : undefined;
}

/** A row whose field has taken a new value is still that row, whatever its total or its status now says. @param {number} ref */
export function keepRefsOfEditedRow(ref) {
  const held = heldFields.get(ref);
  if (held?.list.box && held.field.isConnected && heldText(held.field) !== held.value && !held.list.hasShifted()) rebaseRow(held.list.box);
}
