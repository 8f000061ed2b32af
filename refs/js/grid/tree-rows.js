// The rows of a tree grid.

import { isControl, roleOf } from "../dom/roles.js";
/** @import { TableRow } from "./rows.js" */

/** The row, or that cell of it which says whether it is open. @param {TableRow} row */
export function expanderOf({ pieces, cells }) {
  return [...pieces, ...cells].find((each) => each?.ariaExpanded && !each.ariaHasPopup && !isControl(each, roleOf(each)));
}

/** @param {TableRow} row */
export function isCollapsed(row) {
  return expanderOf(row)?.ariaExpanded === "false";
}

/** From 1, or 0 in a grid that is no tree. @param {TableRow} row */
export function levelOf({ pieces }) {
  return Math.max(...pieces.map((piece) => Number(piece.ariaLevel) || 0));
}
