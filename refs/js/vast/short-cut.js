// Leaves out of a walk what lies too far below the viewport to be shown.

import { changes } from "../dom/changes.js";
import { views } from "../view/seen.js";
/** @import { Line } from "../view/lines.js" */

/** A box this many screens tall is a long list or text, where nothing pinned to the viewport is expected. */
const LONG_IN_SCREENS = 10;
/** The last children of a box are where banners and toasts are appended. */
const LAST_CHILDREN = 3;
/** In characters. Few lines are shorter. */
const SHORT_LINE = 10;

/**
 * The views that are not whole, by their lines: how many of these come before the first gap, and the count of the page's changes then.
 * @type {WeakMap<object, {whole: number, changes: number}>}
 */
export const partialViews = new WeakMap();

export class ShortCut {
  /** How many lines there were when the first element was left out. @type {number | undefined} */
  #whole;
  #linesInSight = 0;
  #enough;
  #screen = innerHeight;
  /** @type {Map<Element, boolean>} */
  #isLong = new Map();

  /** @param {number} budget the view's */
  constructor(budget) {
    this.#enough = budget / SHORT_LINE;
  }

  /** @param {Element} element @param {number} lines how many the walk has so far */
  skips(element, lines) {
    const parent = element.parentElement;
    if (!parent || !this.#long(parent)) return false;
    const { top, height } = element.getBoundingClientRect();
    if (!height) return false;
    if (top < this.#screen) this.#linesInSight = lines;
    if (lines - this.#linesInSight < this.#enough || isAmongTheLast(element)) return false;
    this.#whole ??= lines;
    return true;
  }

  /** @param {Element} box */
  #long(box) {
    let isLong = this.#isLong.get(box);
    if (isLong === undefined) this.#isLong.set(box, (isLong = box.childElementCount > LAST_CHILDREN && box.scrollHeight > LONG_IN_SCREENS * this.#screen));
    return isLong;
  }

  /** Comes between the walk and its comparison with the last one. @param {Line[]} lines */
  end(lines) {
    if (this.#whole === undefined) return;
    partialViews.set(lines, { whole: this.#whole, changes: changes.count });
    views.last.page = views.last.page?.slice(0, lines.length + this.#enough);
  }

  /** Past the first gap, a line's number is not the one that it has in the whole page. @param {{from: number}} omitted */
  amend(omitted) {
    if (this.#whole !== undefined) Object.assign(omitted, { unread: true, from: Math.min(omitted.from || Infinity, this.#whole + 1) });
  }
}

/** @param {Element} element */
function isAmongTheLast(element) {
  /** @type {Element | null} */
  let later = element;
  for (let i = 0; i < LAST_CHILDREN && later; i++) later = later.nextElementSibling;
  return !later;
}
