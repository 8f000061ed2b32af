// Chooses the lines that fit a view's budget.

import { fillsViewport, styleOf } from "../dom/boxes.js";
import { FIELD_ROLES } from "../dom/roles.js";
import { inSight } from "../dom/scrolling.js";
import { closestDrawn } from "../dom/tree.js";
import { itemsOf } from "./lines.js";
/** @import { Line } from "./lines.js" */
/** @import { LineShaper } from "./shape.js" */

const LONG_RUN = 40;
const RUN_SHOWN = 10;
/** In CSS pixels. */
const TINY = 16;

/**
 * Keeps the lines in the viewport first, then those after it, then those before it.
 * @param {Line[]} lines @param {LineShaper} shaper @param {number} budget @param {number} [from]
 */
export function fitToBudget(lines, shaper, budget, from) {
  const kept = lines.map(() => false);
  const spared = from ? new Set() : outOfSight(lines);
  let left = budget;
  /** @param {number} index @returns {boolean} whether there was room */
  const keep = (index) => {
    if (kept[index] || spared.has(index)) return true;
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
  // Of hundreds of tiny cells, as a heat map has, the first say enough.
  let cells = 0;
  lines.forEach(({ parts }, index) => {
    if (!parts.length || !parts.every(isTinyControl)) cells = 0;
    if (cells > LONG_RUN) spared.add(index);
    cells += parts.length;
  });
  const visible = indexesInSight(lines);
  const start = startOfReading(lines, visible);
  // What is in view, from where reading starts; a long sidebar must not crowd out the text beside it.
  for (const index of [...visible.filter((i) => i >= start), ...visible.filter((i) => i < start)]) if (!keep(index)) break;
  for (next = start; next < lines.length && keep(next);) next++;
  for (next = start - 1; next >= 0 && keep(next);) next--;
  keepOpeners(lines, kept);
  return kept;
}

/** @param {Line["parts"][0]} part */
function isTinyControl(part) {
  return typeof part !== "string" && part.element.localName !== "input" && part.element.getBoundingClientRect().width < TINY;
}

/** @param {Line[]} lines */
export function indexesInSight(lines) {
  return lines.flatMap((line, index) => (!line.opens && inSight(line.node) ? index : []));
}

/** The lines that are not worth their tokens: those far down a scrolled pane, or a long run of like controls. @param {Line[]} lines */
function outOfSight(lines) {
  /** @param {Line | undefined} line */
  const loneRole = (line) => line?.parts.length === 1 && itemsOf(line)[0]?.control.role;
  /** @type {Set<number>} */
  const spared = new Set();
  for (let start = 0, end = 1; start < lines.length; start = end++) {
    const { node, depth, opens } = lines[start];
    const isPane = opens && itemsOf(lines[start]).length > 0 && !fillsViewport(node);
    const role = loneRole(lines[start]);
    while (end < lines.length && (isPane ? lines[end].depth > depth : role && role !== "link" && !FIELD_ROLES.has(role) && loneRole(lines[end]) === role)) end++;
    const { top, bottom } = isPane && end - start > LONG_RUN ? node.getBoundingClientRect() : { top: 0, bottom: innerHeight };
    for (let index = start + (isPane ? 1 : RUN_SHOWN); end - start > LONG_RUN && index < end; index++) {
      const box = lines[index].node.getBoundingClientRect();
      if (box.bottom <= top || box.top >= bottom) spared.add(index);
    }
  }
  return spared;
}

/** The first line of the URL's anchor if that is in view, else the first in view that is not pinned there.
 * @param {Line[]} lines @param {number[]} visible */
export function startOfReading(lines, visible) {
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
