// Watches a drag, to tell one that the page took up from one that only moved the pointer.

import { listenDuringAction, whenActionEnds } from "../act/action.js";
import { nextFrame } from "../act/turns.js";
import { OpError } from "../base/errors.js";
import { defineOp } from "../base/ops.js";
import { changes } from "../dom/changes.js";
import { NAME_LIMIT } from "../dom/describe.js";
import { listenersOf, requireListeners } from "../dom/inspection.js";
import { isVisible } from "../dom/presence.js";
import { allOfTag } from "../dom/queries.js";
import { bringIntoView } from "../dom/scrolling.js";
import { textOf } from "../dom/text.js";
import { closestDrawn, drawnParent } from "../dom/tree.js";
import { elementOf } from "../model/refs.js";

/**
 * One end of a drag, as it was before.
 * @typedef {object} End
 * @property {Element} element
 * @property {Point} place
 * @property {DOMRect} box
 * @property {number} index among its siblings
 * @property {string} text
 * @property {string} content
 * @property {string} pageText
 * @property {number} count of the page's changes
 * @property {Set<Element>} lookAlikes
 * @property {boolean} [followed]
 * @property {boolean} [dropped]
 * @property {boolean} [input]
 */

/** By ref. @type {Map<number, End>} */
const ends = new Map();
const TEXT_COMPARED = 20000;
const NUDGE = 4;
const OVERSHOOT = 6;

defineOp("gesture.watchDrag", ({ ref }) => {
  const element = elementOf(ref);
  /** @type {End} */
  const end = {
    element, place: placeIn(element), box: element.getBoundingClientRect(), index: indexOf(element), text: textOf(element, NAME_LIMIT),
    content: contentOf(element), pageText: pageText(), count: changes.count, lookAlikes: new Set(lookAlikesOf(element)),
  };
  ends.set(ref, end);
  whenActionEnds(() => ends.delete(ref));
  listenDuringAction(["input", "drop"], (/** @type {Event} */ event) => (end[event.type === "drop" ? "dropped" : "input"] = true));
});

defineOp("gesture.dragReaction", ({ ref }) => {
  const end = ends.get(ref);
  if (!end) throw new OpError("detached", "the page was replaced during the drag");
  const { element, input, dropped, text, content } = end;
  const changed = input || changes.count !== end.count;
  if (!changed) requireListeners();
  const listening = Boolean(listenersOf(document) || closestDrawn(element, (each) => listenersOf(each) || each.localName === "canvas"));
  const copies = lookAlikesOf(element).filter((each) => !end.lookAlikes.has(each));
  // A list that is drawn anew has a new node for each card.
  const now = element.isConnected && isVisible(element) ? element : copies.length === 1 ? copies[0] : undefined;
  // A message that appears above them moves both ends alike.
  const shifts = [{ x: 0, y: 0 }, ...[...ends.values()].filter((other) => other !== end && other.element.isConnected).map((other) => shiftOf(other, other.element))];
  const own = now && shiftOf(end, now);
  const moved = !own || shifts.every(({ x, y }) => Math.hypot(own.x - x, own.y - y) > NUDGE);
  end.followed ||= !dropped && (moved || copies.length > 0);
  return { dropped, input, changed, listening, followed: end.followed, moved, misplaced: now && isMisplaced(end, now), text, was: content, is: now ? contentOf(now) : "", reworded: pageText() !== end.pageText };
});

/** @param {End} end @param {Element} now */
function shiftOf({ place }, now) {
  const { x, y } = placeIn(now);
  return { x: x - place.x, y: y - place.y };
}

/** Where an element lies, whatever is scrolled. @param {Element} element */
function placeIn(element) {
  let { x, y } = element.getBoundingClientRect();
  for (let box = drawnParent(element); box; box = drawnParent(box)) [x, y] = [x + box.scrollLeft, y + box.scrollTop];
  return { x, y };
}

/** @param {Element} element */
function contentOf(element) {
  return `${element.getElementsByTagName("*").length} ${textOf(element, TEXT_COMPARED)}`;
}

function pageText() {
  return textOf(document.documentElement, TEXT_COMPARED);
}

/** @param {Element} element */
function lookAlikesOf(element) {
  const { localName, textContent } = element;
  return textContent?.trim() ? allOfTag(localName).filter((other) => other.textContent === textContent && !other.contains(element) && isVisible(other)) : [];
}

// Libraries scroll while the pointer is near an edge of the viewport, which would take the destination away from under it.
defineOp("gesture.clearOfEdges", ({ ref }) => {
  const element = elementOf(ref);
  const { top, bottom } = element.getBoundingClientRect();
  if (Math.abs((top + bottom) / 2 / innerHeight - 0.5) > 0.25 && bottom - top < innerHeight / 2) bringIntoView(element, "center");
});

// From the middle of the other end to where this one is dropped. A list makes room only once the middle of an item is passed.
defineOp("gesture.overshoot", ({ ref }) => {
  const other = siblingEnd(elementOf(ref));
  if (!other) return { x: 0, y: 0 };
  const [from, to] = [elementOf(ref).getBoundingClientRect(), other.element.getBoundingClientRect()];
  /** @param {number} distance @param {number} size */
  const past = (distance, size) => (Math.abs(distance) > NUDGE ? Math.sign(distance) * Math.min(size / 8, OVERSHOOT) : 0);
  return { x: past(to.x - from.x, to.width), y: past(to.y - from.y, to.height) };
});

// How far an end has moved if the page has scrolled since the drag began, as when lifting an item makes it shorter.
defineOp("gesture.scrolledBy", ({ ref }) => {
  const end = ends.get(ref);
  if (!end?.element.isConnected) return { x: 0, y: 0 };
  const [shift, { x, y }] = [shiftOf(end, end.element), end.element.getBoundingClientRect()];
  const onScreen = { x: x - end.box.x, y: y - end.box.y };
  return Math.hypot(shift.x - onScreen.x, shift.y - onScreen.y) > 1 ? onScreen : { x: 0, y: 0 };
});

/** The other end of the drag, if it is an item of the same list. @param {Element} element */
function siblingEnd(element) {
  return [...ends.values()].find((other) => other.element !== element && other.element.parentElement === element.parentElement);
}

/** @param {Element} element */
function indexOf(element) {
  return [...element.parentElement?.children ?? []].filter(isVisible).indexOf(element);
}

/** Whether an item has changed places in its list, and is neither where its destination was nor beside that. @param {End} end @param {Element} now */
function isMisplaced(end, now) {
  const other = siblingEnd(now);
  const index = indexOf(now);
  return Boolean(other) && other !== end && index !== end.index && index !== other?.index && Math.abs(index - indexOf(other?.element ?? now)) > 1;
}

// The middle of an element, scrolled into view. What is being dragged may well cover it.
defineOp("gesture.dropPoint", async ({ ref }) => {
  const element = elementOf(ref);
  bringIntoView(element, "nearest");
  await nextFrame();
  const { left, top, right, bottom } = element.getBoundingClientRect();
  return { x: (Math.max(left, 0) + Math.min(right, innerWidth)) / 2, y: (Math.max(top, 0) + Math.min(bottom, innerHeight)) / 2 };
});

// Where a native slider's thumb is, from its top left corner; a drag from anywhere else would make it jump.
defineOp("gesture.grip", ({ ref }) => {
  const slider = elementOf(ref);
  if (!(slider instanceof HTMLInputElement) || slider.type !== "range") return undefined;
  const THUMB = 16;
  const min = Number(slider.min || 0);
  const share = (slider.valueAsNumber - min) / (Number(slider.max || 100) - min || 1);
  const { width, height } = slider.getBoundingClientRect();
  return width > height ? { x: THUMB / 2 + share * (width - THUMB), y: height / 2 } : undefined;
});
