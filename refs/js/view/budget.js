// Chooses the lines that fit a view's budget.

import { inViewport, styleOf } from "../dom/boxes.js";
import { closestDrawn } from "../dom/tree.js";
/** @import { Line } from "./lines.js" */
/** @import { LineShaper } from "./shape.js" */

/**
 * Keeps the lines in the viewport first, then those after it, then those before it.
 * @param {Line[]} lines @param {LineShaper} shaper @param {number} budget @param {number} [from]
 */
export function fitToBudget(lines, shaper, budget, from) {
  const kept = lines.map(() => false);
  let left = budget;
  /** @param {number} index @returns {boolean} whether there was room */
  const keep = (index) => {
    if (kept[index]) return true;
    const cost = shaper.cost(lines[index]);
    if (cost > left && left < budget) return false;
    left -= cost;
    return (kept[index] = true);
  };
  let next = (from ?? 1) - 1;
  while (next < lines.length && keep(next)) next++;
  if (from || next >= lines.length) return kept;

  kept.fill(false);
  left = budget;
  const boxes = lines.map((line) => line.node.getBoundingClientRect());
  const visible = lines.flatMap((line, index) => (inViewport(boxes[index]) && !line.opens ? index : []));
  const start = startOfReading(lines, visible);
  // What is in view, from where reading starts; a long sidebar must not crowd out the text beside it.
  for (const index of [...visible.filter((i) => i >= start), ...visible.filter((i) => i < start)]) if (!keep(index)) break;
  for (next = start; next < lines.length && keep(next);) next++;
  for (next = start - 1; next >= 0 && keep(next);) next--;
  keepOpeners(lines, kept);
  return kept;
}

/** The first line of the URL's anchor if that is in view, else the first in view that is not pinned there.
 * @param {Line[]} lines @param {number[]} visible */
function startOfReading(lines, visible) {
  const anchor = document.querySelector(":target");
  /** @param {Element} node */
  const follows = (node) => anchor && (anchor === node || anchor.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING);
  /** @param {Element} node */
  const pinned = (node) => closestDrawn(node, (each) => /fixed|sticky/.test(styleOf(each).position));
  if (scrollY === 0 && !anchor) return visible[0] ?? 0;
  const flowing = visible.filter((index) => !pinned(lines[index].node));
  return flowing.find((index) => follows(lines[index].node)) ?? flowing[0] ?? visible[0] ?? 0;
}

/** A line that is kept needs the groups that it stands in. @param {Line[]} lines @param {boolean[]} kept */
function keepOpeners(lines, kept) {
  let depthNeeded = 0;
  for (let index = lines.length - 1; index >= 0; index--) {
    const { depth, opens } = lines[index];
    if (opens && depth < depthNeeded) kept[index] = true;
    if (kept[index]) depthNeeded = depth;
  }
}
