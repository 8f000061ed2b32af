// The span of one action in this document: from its first call until the page has settled.

import { defineOp } from "../base/ops.js";
import { allowRelabelling } from "../model/refs.js";
/** @import { OpError } from "../base/errors.js" */

/**
 * @typedef {object} Action
 * @property {string} id
 * @property {(() => void)[]} cleanUps
 * @property {boolean} [sendsInput] it has found what it acts on; any input before that is a person's
 * @property {OpError} [failure] what a guard has found wrong
 * @property {() => void | Promise<void>} [confirm] throws unless the input that was last armed for has arrived
 * @property {() => OpError | undefined} [review] what is wrong with that input, now that the page has settled
 */

/** @type {Action | undefined} */
let action;

export function currentAction() {
  return action;
}

/** @param {string} id */
export function beginAction(id) {
  endAction();
  action = { id, cleanUps: [] };
}

/** @param {() => void} cleanUp */
export function whenActionEnds(cleanUp) {
  action?.cleanUps.push(cleanUp);
}

/**
 * Listens on the window until the action ends, ahead of the page's handlers on elements.
 * @param {string[]} types @param {(event: any) => void} handle
 * @returns {() => void} stops early
 */
export function listenDuringAction(types, handle) {
  const controller = new AbortController();
  for (const type of types) addEventListener(type, handle, { capture: true, signal: controller.signal });
  const stop = () => controller.abort();
  whenActionEnds(stop);
  return stop;
}

export function endAction() {
  const ended = action;
  action = undefined;
  ended?.cleanUps.forEach((cleanUp) => cleanUp());
}

/** Arms the guard for the input that is about to be sent. @param {Action["confirm"]} confirm @param {Action["review"]} [review] */
export function expectInput(confirm, review) {
  if (action) Object.assign(action, { confirm, review, sendsInput: true });
}

/** In a document that the input has brought up, there is nothing to confirm. */
export async function confirmInput() {
  await action?.confirm?.();
}

defineOp("core.confirm", confirmInput);

/** Has the action fail once the page has settled, unless it fails already. @param {OpError} failure */
export function failAction(failure) {
  if (action) action.failure ??= failure;
}

/** Lets an element keep its ref if the action changes its label. @param {Element} element */
export function markActedOn(element) {
  if (!action) return;
  action.sendsInput = true;
  const end = allowRelabelling(element);
  if (end) whenActionEnds(end);
}
