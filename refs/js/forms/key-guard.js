// Keeps the keys that are meant for a field from whatever else takes the focus, where a space could press a button.

import { currentAction, failAction, listenDuringAction } from "../act/action.js";
import { OpError } from "../base/errors.js";
import { defineOp } from "../base/ops.js";
import { focusedElement, holds } from "../dom/tree.js";
import { kindOf } from "../model/fields.js";
import { codeBoxes } from "./find.js";
import { fieldNow } from "./held.js";

/** @type {(() => void) | undefined} */
let stopKeyGuard;

/** @param {Element} field @param {(other: Element) => boolean} [mayTakeKeys] */
export function guardKeys(field, mayTakeKeys) {
  stopKeyGuard?.();
  // The boxes of a code pass the focus on by design.
  if (!/^(text|rich)$/.test(kindOf(field)) || codeBoxes(field).length) return;
  stopKeyGuard = listenDuringAction(["keydown", "beforeinput"], (/** @type {InputEvent} */ event) => {
    // A sheet answers Enter by moving on to the next cell, where the key then has nothing more to insert.
    if (event.type === "beforeinput" && event.inputType === "insertLineBreak") return;
    const other = focusedElement() ?? document.body;
    const isMeant = field.isConnected ? holds(field, other) : kindOf(other) === "text";
    if (!event.isTrusted || isMeant || mayTakeKeys?.(other)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    failAction(lostFocus("not_delivered", field, other));
  });
}

/** @param {string} code @param {Element} field @param {Element | null} other */
export function lostFocus(code, field, other) {
  const thief = other === document.body ? undefined : (other ?? undefined);
  return new OpError(code, thief ? "lost the focus to" : "lost the focus", { element: field, other: thief, lasting: code === "not_delivered" });
}

/** Throws if keys were held back. */
export function endKeyGuard() {
  stopKeyGuard?.();
  const failure = currentAction()?.failure;
  if (failure?.code === "not_delivered") throw failure;
}

/** @param {number} ref */
export function guardKeysOf(ref) {
  const field = fieldNow(ref);
  if (field) guardKeys(field);
}

defineOp("forms.guardKeys", ({ ref }) => guardKeysOf(ref));
