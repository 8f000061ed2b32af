// Tells whether a person is typing in this document, where an action would divert their keys, or has worked in it.

import { focusedElement, windowOf } from "../dom/tree.js";
import { kindOf } from "../model/fields.js";
import { currentAction } from "./action.js";

const TYPING_PAUSE_MS = 1500;
// For this long after any input, the browser says that the user is active.
const ACTIVATION_MS = 5000;

const listeningSince = performance.now();
let typedAt = -Infinity;
let actedAt = -Infinity;
let touched = false;

/** @param {Event} event */
function noteInput({ isTrusted, type }) {
  const action = currentAction();
  if (!isTrusted || action?.sendsInput) return;
  touched = true;
  if (!action && type === "keydown") typedAt = performance.now();
}

for (const type of ["keydown", "pointerdown"]) addEventListener(type, noteInput, { capture: true, passive: true });

export function noteOwnInput() {
  actedAt = performance.now();
}

export function personHasTouched() {
  return touched;
}

export function personMayBeTyping() {
  const now = performance.now();
  if (now - typedAt < TYPING_PAUSE_MS) return true;
  const focused = window === top && now - actedAt > ACTIVATION_MS && navigator.userActivation.isActive && focusedElement();
  // Keys go unheard in a frame, and before the script is here.
  return Boolean(focused && (windowOf(focused) || (now - listeningSince < TYPING_PAUSE_MS && /^(text|rich|code)$/.test(kindOf(focused)))));
}
