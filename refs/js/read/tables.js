// Which tables hold data. Their model is in the grid bundle, which is sent for when the first one is met.

import { runOp } from "../base/ops.js";
import { childElements } from "../dom/descendants.js";
import { isRendered } from "../dom/presence.js";
/** @import { GridExports } from "../grid/exports.js" */

export const GRID_SELECTOR = "table, [role=table], [role=grid], [role=treegrid]";
const GRID_CELL_SELECTOR = "td, th, [role=cell], [role=gridcell], [role=columnheader], [role=rowheader]";

export function grids() {
  return /** @type {GridExports} */ (runOp({ op: "grid.exports" }));
}

/** Whether an element is a table of data, and not one that lays out a page. @param {Element} element */
export function isDataTable(element) {
  if (element.localName !== "table" && !element.hasAttribute("role")) return false;
  if (!element.matches(GRID_SELECTOR) || element.matches("[role=presentation], [role=none]")) return false;
  const canvas = element.closest("canvas");
  const first = firstPart(element, "tr, [role=row]", canvas);
  if (!first || !firstPart(first, GRID_CELL_SELECTOR, canvas)) return false;
  return Boolean(firstPart(first, "th, [role=columnheader]", canvas)) || element.matches("[role$=grid]") || !element.querySelector("table, h1, h2, h3, pre, iframe, p + p");
}

/** The first of the outermost descendants that match and are drawn.
 * @param {Element} parent @param {string} selector @param {Element | null} canvas which draws them in their place @returns {Element | undefined} */
function firstPart(parent, selector, canvas) {
  for (const child of childElements(parent)) {
    const found = !child.matches(selector) ? firstPart(child, selector, canvas) : isRendered(canvas ?? child) ? child : undefined;
    if (found) return found;
  }
  return undefined;
}
