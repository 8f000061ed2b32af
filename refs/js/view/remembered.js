// The lines of blocks that have not changed since the last walk, so that a step's cost follows what changed.

import { inViewport } from "../dom/boxes.js";
import { SubtreeCache } from "../dom/caches.js";
import { followChanges } from "../dom/changes.js";
import { secretFields } from "../dom/secrets.js";
/** @import { Line } from "./lines.js" */

// Checking a smaller block would cost as much as walking it.
export const WORTH_REMEMBERING = 8;

/**
 * A native field, and what it held. That changes without a mutation.
 * @typedef {{field: HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement, held: string}} FieldState
 */

/** @type {SubtreeCache<{lines: Line[], fields: FieldState[], width: number, height: number}>} */
export const rememberedBlocks = new SubtreeCache();
/** Elements whose descendants may look different too. @type {WeakSet<Node>} */
let restyledSinceWalk = new WeakSet();

followChanges({
  changed: (node, attribute) => void (typeof attribute === "string" && restyledSinceWalk.add(node)),
  added: (element) => void ((element.localName === "style" || element.localName === "link") && rememberedBlocks.clear()),
});

/** @param {Element} element */
export function wasRestyled(element) {
  return restyledSinceWalk.has(element);
}

export function forgetRestyling() {
  restyledSinceWalk = new WeakSet();
}

/** @param {FieldState["field"]} field */
export function heldBy(field) {
  const choice = field instanceof HTMLSelectElement ? [...field.selectedOptions].map((option) => option.index) : field.value;
  const ticks = field instanceof HTMLInputElement && `${field.checked}${field.indeterminate}`;
  return `${ticks}${field.matches(":user-invalid")}${secretFields.has(field)}${choice}`;
}

/** @param {Element} block @param {Line[]} lines @param {FieldState[]} fields */
export function rememberBlock(block, lines, fields) {
  const { width, height } = block.getBoundingClientRect();
  rememberedBlocks.known.set(block, { lines, fields, width, height });
}

/** What was remembered of a block, if it is out of sight and still has its size and its values. @param {Element} block */
export function recallBlock(block) {
  const memory = rememberedBlocks.known.get(block);
  if (!memory) return undefined;
  const box = block.getBoundingClientRect();
  const sameSize = Math.abs(box.width - memory.width) + Math.abs(box.height - memory.height) < 0.5;
  return sameSize && box.height > 0 && !inViewport(box) && memory.fields.every(({ field, held }) => heldBy(field) === held) ? memory : undefined;
}
