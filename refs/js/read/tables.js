// Which tables hold data. Their model is in the grid bundle, which is sent for when the first one is met.

import { runOp } from "../base/ops.js";
import { childElements } from "../dom/descendants.js";
import { isRendered } from "../dom/presence.js";
import { canvasOf, isTable, TABLE_CELL, TABLE_ROW } from "../dom/tables.js";
/** @import { GridExports } from "../grid/exports.js" */

export function grids() {
  return /** @type {GridExports} */ (runOp({ op: "grid.exports" }));
}

/** Whether an element is a table of data, and not one that lays out a page. @param {Element} element */
export function isDataTable(element) {
  if (element.localName !== "table" && !element.hasAttribute("role")) return false;
  if (!isTable(element)) return false;
  const canvas = canvasOf(element);
  const first = firstPart(element, TABLE_ROW, canvas);
  if (!first || !firstPart(first, TABLE_CELL, canvas)) return false;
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
