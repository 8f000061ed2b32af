// What scrolls a list or grid, measured from where its content starts, whatever the direction of writing.

import { currentAction } from "../act/action.js";
import { askPageTimers, framesRequested, nextFrame, nextTask } from "../act/turns.js";
import { OpError } from "../base/errors.js";
import { defineOp } from "../base/ops.js";
import { styleOf } from "../dom/boxes.js";
import { changes, noticeChanges } from "../dom/changes.js";
import { childElements } from "../dom/descendants.js";
import { canScroll, isReversed } from "../dom/scrolling.js";
import { canvasOf, TABLE_ROW } from "../dom/tables.js";
import { textOf } from "../dom/text.js";
import { closestDrawn, drawnParent, holds } from "../dom/tree.js";
import { isRightToLeft } from "./columns.js";

/** Elements that Go names from one call to the next, and that need no ref. @type {Map<number, WeakRef<Element>>} */
const elementsByHandle = new Map();
/** @type {WeakMap<Element, number>} */
const handles = new WeakMap();

/** @param {Element} element */
export function handleOf(element) {
  const handle = handles.get(element) ?? elementsByHandle.size + 1;
  handles.set(element, handle);
  elementsByHandle.set(handle, new WeakRef(element));
  return handle;
}

/** @param {number} handle */
export function fromHandle(handle) {
  const element = elementsByHandle.get(handle)?.deref();
  if (!element?.isConnected) throw new OpError("detached", "the list has left the page");
  return element;
}

/** One direction in which a box scrolls. */
export class ScrollAxis {
  /** @param {Element} box @param {boolean} sideways */
  constructor(box, sideways) {
    this.box = box;
    this.sideways = sideways;
    this.backwards = sideways && isRightToLeft(box);
    this.size = sideways ? box.clientWidth : box.clientHeight;
    this.max = canScroll(box, sideways) || (!sideways && clipsRows(box)) ? (sideways ? box.scrollWidth : box.scrollHeight) - this.size : 0;
    this.lift = !sideways && isReversed(box) ? this.max : 0;
    this.offset = sideways ? Math.abs(box.scrollLeft) : box.scrollTop + this.lift;
    const frame = box === document.scrollingElement ? new DOMRect(0, 0, box.clientWidth, box.clientHeight) : box.getBoundingClientRect();
    this.origin = this.edgesOf(frame).start;
  }

  /** @param {DOMRect} box */
  edgesOf({ top, bottom, left, right }) {
    return !this.sideways ? { start: top, end: bottom } : this.backwards ? { start: -right, end: -left } : { start: left, end: right };
  }

  /** Where a box lies in the content. One that is pinned lies where it would if it were not. @param {DOMRect} box @param {boolean} [pinned] */
  placeOf(box, pinned) {
    const { start, end } = this.edgesOf(box);
    const onScreen = start - this.origin;
    return { position: onScreen + (!pinned ? this.offset : onScreen < this.size / 2 ? 0 : this.max), size: end - start };
  }

  /** @param {number} offset */
  scrollTo(offset) {
    const to = this.sideways ? { left: this.backwards ? -offset : offset } : { top: offset - this.lift };
    this.box.scrollTo({ ...to, behavior: "instant" });
  }
}

/**
 * The box that scrolls some rows: the nearest around them or, where a grid moves its rows itself, one that lies over them.
 * @param {Element} holder @param {Element[]} rows @param {boolean} sideways
 */
export function axisOf(holder, rows, sideways) {
  const canvas = canvasOf(holder);
  /** @param {Element} box */
  const scrolls = (box) => canScroll(box, sideways);
  const around = canvas ? [] : rows.flatMap((row) => closestDrawn(row, scrolls) ?? []);
  const clipping = canvas || sideways ? [] : rows.flatMap((row) => closestDrawn(row, (box) => scrolls(box) || clipsRows(box)) ?? []);
  const inner = around.find((box) => holds(holder, box));
  const movesItself = !inner && (canvas || holder.hasAttribute(sideways ? "aria-colcount" : "aria-rowcount"));
  return new ScrollAxis(inner ?? ((movesItself && scrollerOver(canvas ?? holder, scrolls)) || clipping[0] || around[0]) ?? document.scrollingElement ?? holder, sideways);
}

/** A list that draws its own scroll bar hides its overflow, and still follows a script that scrolls it. @param {Element} box */
function clipsRows(box) {
  return box !== document.body && box !== document.documentElement && box.scrollHeight > 1.5 * box.clientHeight && styleOf(box).overflowY === "hidden";
}

/** An empty box whose only job is to scroll. @param {Element} face @param {(box: Element) => boolean} scrolls */
function scrollerOver(face, scrolls) {
  const LEVELS = 3;
  const over = face.getBoundingClientRect();
  /** @param {Element} box */
  const touches = (box) => {
    const { left, right, top, bottom } = box.getBoundingClientRect();
    return left <= over.right + 2 && right >= over.left - 2 && top <= over.bottom + 2 && bottom >= over.top - 2;
  };
  /** @param {Element} parent @returns {Element | undefined} */
  const search = (parent) => {
    for (const child of childElements(parent)) {
      const found = child.matches(`${TABLE_ROW}, canvas`) ? undefined : scrolls(child) && !textOf(child, 1) && touches(child) ? child : search(child);
      if (found) return found;
    }
    return undefined;
  };
  for (let box = /** @type {Element | null} */ (face), level = 0; box && level <= LEVELS && (!level || face.localName === "canvas"); box = drawnParent(box), level++) {
    const found = search(box);
    if (found) return found;
  }
  return undefined;
}

// Scrolls, and waits for the drawing that follows at once. Whatever takes a timeout or a request is left to Go.
defineOp("grid.scroll", async ({ down, across }) => {
  const MOST_FRAMES = 10;
  const moved = [down, across].flatMap((move) => {
    if (!move) return [];
    const axis = new ScrollAxis(fromHandle(move.scroller), move === across);
    axis.scrollTo(move.offset);
    return new ScrollAxis(axis.box, axis.sideways).offset === axis.offset ? [] : axis.box;
  });
  if (!moved.length) return;
  // Each scroll may set the same debounce again, and a long scan outlasts the count of timeouts.
  if (currentAction()) askPageTimers("start");
  askPageTimers("input");
  framesRequested();
  const before = changes.count;
  // The browser sends this event only with the next frame. Many lists need no frame to draw, which halves a long scan.
  for (const box of new Set(moved)) (box === document.scrollingElement ? document : box).dispatchEvent(new Event("scroll", { bubbles: box === document.scrollingElement }));
  await nextTask();
  noticeChanges();
  for (let frames = 0; frames < MOST_FRAMES && (framesRequested() || (!frames && changes.count === before)); frames++) await nextFrame();
});
