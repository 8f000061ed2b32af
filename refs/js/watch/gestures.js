// Tells Go of each gesture as it begins, since the page may be gone before it ends. A later message may amend it.

import { noticeChanges } from "../dom/changes.js";
import { markOf } from "../locate/find.js";
import { withRef } from "../model/refs.js";

/** @typedef {Partial<go.watch.Gesture> & {id: number}} Gesture */

const LONGEST_TEXT = 200_000;

/** `send` is Go's, and `last` the latest gesture that was begun. @type {{send: (json: string) => void, last?: Gesture}} */
export const channel = { send: () => {} };
let nextId = 1;
/** @type {WeakMap<Element, number>} */
const elementIds = new WeakMap();

/** @param {Element} element */
export function idOf(element) {
  if (!elementIds.has(element)) elementIds.set(element, nextId++);
  return elementIds.get(element);
}

/** Describes an element as for a command that was given its ref. @param {Element} element */
export function durableMark(element) {
  noticeChanges();
  return markOf(withRef(element).ref, "record");
}

/** @param {string} verb @param {Element | undefined} element @param {Partial<Gesture>} [details] @returns {Gesture} */
export function beginGesture(verb, element, details) {
  const gesture = { id: nextId++, verb, element: element && idOf(element), mark: element && durableMark(element), ...details };
  // What the page says already can be no sign that the gesture has worked.
  const text = verb === "click" || verb === "press" ? document.body?.innerText.slice(0, LONGEST_TEXT) : undefined;
  channel.send(JSON.stringify({ ...gesture, text }));
  return (channel.last = gesture);
}

/** @param {Gesture} gesture @param {Partial<Gesture>} changes */
export function amend(gesture, changes) {
  channel.send(JSON.stringify(Object.assign(gesture, { held: false }, changes, { amends: true })));
}

/** Takes back what has turned out to be no gesture, or a part of another. @param {Gesture} gesture */
export function retract(gesture) {
  amend(gesture, { verb: "" });
}

/** @param {Event} event */
export function targetOf(event) {
  return /** @type {Element} */ (event.composedPath().find((each) => each instanceof Element) ?? document.documentElement);
}

/** @param {MouseEvent | KeyboardEvent} event */
export function modifiersOf(event) {
  return ["Control", "Alt", "Meta", "Shift"].filter((key) => event.getModifierState(key));
}
