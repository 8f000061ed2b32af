// The elements below one, as they are drawn.

import { drawnChildren } from "./tree.js";

/** @param {Element} parent @returns {Element[]} */
export function childElements(parent) {
  return drawnChildren(parent).flatMap((child) => (child instanceof HTMLSlotElement ? childElements(child) : child instanceof Element ? child : []));
}

/** The elements drawn inside one, through shadow roots and slots. @param {Element} box @returns {Generator<Element>} */
export function* drawnWithin(box) {
  for (const child of drawnChildren(box)) {
    if (!(child instanceof Element)) continue;
    yield child;
    yield* drawnWithin(child);
  }
}
