// The row that an element belongs to: what tells one "Delete" from the next.

import { sameButForDigits } from "../base/compare.js";
import { clip, hasWords, squeeze } from "../base/strings.js";
import { untilChanged } from "../dom/caches.js";
import { NAME_LIMIT } from "../dom/describe.js";
import { parentOrHost, shadowOf } from "../dom/tree.js";
import { NEVER_DRAWN, runsAndElements } from "../dom/walk.js";

export const ROW_SELECTOR = "tr, li, article, [role=row], [role=listitem], [role=option], [role=treeitem], [role=article]";
const ROW_SEARCH_DEPTH = 8;
export const ROW_CHUNKS = 8;

/**
 * @typedef {object} Row
 * @property {string[]} chunks its first runs of text, without the element's own
 * @property {string} key the run that tells it from its neighbours
 * @property {boolean} loose whether the key does so even without its digits, which may then change
 */

export const placeOf = untilChanged(findPlace);

/** @param {Element} element */
export function rowOf(element) {
  return placeOf(element).row;
}

/** `nearest` is the nearest repeated box, and `unworded` the nearest that no words tell from its neighbours.
 * @param {Element} element @returns {{row?: Row, nearest?: Element, unworded?: Element}} */
function findPlace(element) {
  let nearest;
  let unworded;
  let box = parentOrHost(element);
  for (let hops = 0; box && box !== document.body && hops < ROW_SEARCH_DEPTH; hops++, box = parentOrHost(box)) {
    const neighbours = siblingsLike(box);
    if (!box.matches(ROW_SELECTOR) && !neighbours.some((each) => hasTwinOf(each, element))) continue;
    nearest ??= box;
    const chunks = chunksOf(box, element);
    const others = chunks.length ? neighbours.flatMap((each) => chunksOf(each, element)) : [];
    if (chunks.every((chunk) => others.includes(chunk))) unworded ??= box;
    if (chunks.length) return { row: rowAmong(chunks, others), nearest, unworded };
  }
  return { nearest, unworded };
}

/** @param {string[]} chunks @param {string[]} others those of its neighbours @returns {Row} */
export function rowAmong(chunks, others) {
  const own = chunks.filter((chunk) => !others.includes(chunk));
  const key = own.find((chunk) => /\p{L}/u.test(chunk)) ?? own[0] ?? chunks[0];
  const loose = others.length > 0 && /\p{L}/u.test(key) && !others.some((chunk) => sameButForDigits(chunk, key));
  return { chunks, key, loose };
}

/** The siblings on either side that are built like this element. @param {Element} element */
export function siblingsLike(element) {
  const sides = [element.previousElementSibling, element.nextElementSibling];
  return sides.flatMap((side) => (side?.localName === element.localName ? side : []));
}

/** @param {Element} box @param {Element} element */
function hasTwinOf(box, element) {
  const { localName, textContent } = element;
  // The live list is searched only as far as it is read, and a neighbour can be half the page.
  const candidates = shadowOf(box)?.querySelectorAll(CSS.escape(localName)) ?? box.getElementsByTagName(localName);
  for (let i = 0, other; i < 20 && (other = candidates[i]); i++) {
    const twin = other;
    if (twin.textContent === textContent && ["type", "aria-label", "placeholder"].every((name) => twin.getAttribute(name) === element.getAttribute(name))) return true;
  }
  return false;
}

/** @param {Element} row @param {Element} except @param {Element[]} [holders] gets the element that each stands in */
export function chunksOf(row, except, holders) {
  /** @type {string[]} */
  const chunks = [];
  /** @param {Element} parent */
  const collect = (parent) => {
    for (const child of runsAndElements(parent)) {
      if (chunks.length >= ROW_CHUNKS) return;
      if (typeof child === "string" && hasWords(child)) {
        chunks.push(clip(squeeze(child), NAME_LIMIT));
        holders?.push(parent);
      } else if (child instanceof Element && child !== except && isRowContent(child)) {
        collect(child);
      }
    }
  };
  collect(row);
  return chunks;
}

/** Buttons and fields are what a row offers, not what it is. @param {Element} element */
export function isRowContent(element) {
  return !NEVER_DRAWN.has(element.localName) && !element.matches("button, select, textarea, [contenteditable], [hidden], [role=tooltip]");
}
