// A table's rows in the order in which they are drawn, each joined from the pieces that pinned columns split it into.

import { squeeze } from "../base/strings.js";
import { boxesOf, styleOf } from "../dom/boxes.js";
import { childElements } from "../dom/descendants.js";

/**
 * @typedef {object} TableRow
 * @property {Element} element its widest piece
 * @property {Element[]} pieces
 * @property {number} index its aria-rowindex, or 0
 * @property {(Element | undefined)[]} cells one for each column that is drawn. A cell stands in every place that it spans
 */

export const COLUMN_HEAD = "th:not([scope=row], [role=rowheader]), [role=columnheader]";

/** The outermost descendants that match, outside any pop-up that an editor has opened. @param {Element} parent @param {string} selector */
export function partsOf(parent, selector, /** @type {Element[]} */ found = []) {
  for (const child of childElements(parent)) {
    if (child.matches(selector)) found.push(child);
    else if (!/^(listbox|menu|dialog)$/.test(child.getAttribute("role") ?? "")) partsOf(child, selector, found);
  }
  return found;
}

/** Whether the browser's own table layout places the rows, so that the markup's order is the drawn one. @param {Element} table @param {Element[]} pieces */
export function isPlainTable(table, pieces) {
  const last = pieces.at(-1);
  return table instanceof HTMLTableElement && (!last || (!last.ariaRowIndex && styleOf(last).display === "table-row" && styleOf(last).position !== "absolute"));
}

/** @param {Element} element @returns {TableRow} */
export function rowOfPiece(element) {
  return { element, pieces: [element], index: Number(element.ariaRowIndex) || 0, cells: [] };
}

/** @param {Element[]} pieces @returns {TableRow[]} */
export function joinPieces(pieces) {
  const placed = pieces.map((piece) => ({ ...rowOfPiece(piece), box: boxOf(piece), isHead: isInHead(piece) }));
  // Indexes that come twice in one box, or start anew in each group, say nothing.
  const families = Map.groupBy(placed.filter((row) => row.index && !row.isHead), (row) => row.index);
  const trusted = [...families.values()].every((family) => family.length === 1 || areOneRow(family));
  if (!trusted) for (const row of placed) row.index = 0;
  const byIndex = placed.every((row) => row.index || row.isHead);
  // A header stays in sight while rows pass under it.
  placed.sort((one, other) => Number(other.isHead) - Number(one.isHead) || (byIndex && one.index - other.index) || Math.round(one.box.top - other.box.top));
  /** @type {typeof placed} */
  const rows = [];
  for (const piece of placed) {
    const row = rows.at(-1);
    const isSame = row && row.isHead === piece.isHead && row.index === piece.index && (row.index ? true : isBeside(row, piece));
    if (!isSame) rows.push(piece);
    else if (row.pieces.push(piece.element) && piece.box.width > row.box.width) Object.assign(row, { element: piece.element, box: piece.box });
  }
  return rows;
}

/** @param {Element} piece */
function isInHead(piece) {
  return piece.parentElement?.localName === "thead" || piece.querySelector("[role=columnheader]") !== null;
}

/** @typedef {{element: Element, box: DOMRect}} Placed */

/** @param {Placed} one @param {Placed} other */
function isBeside(one, other) {
  return one.element.parentNode !== other.element.parentNode && one.box.height > 0 && Math.abs(one.box.top - other.box.top) < one.box.height / 4;
}

/** Pieces of one row lie side by side, or one is a frozen copy of the other. @param {Placed[]} family */
function areOneRow([first, ...others]) {
  const says = squeeze(first.element.textContent);
  return others.every((other) => isBeside(first, other) || says.startsWith(squeeze(other.element.textContent)));
}

/** A row that is `display: contents` has only the boxes of its cells. @param {Element} element */
export function boxOf(element) {
  const box = element.getBoundingClientRect();
  return box.height ? box : (boxesOf(element)[0] ?? box);
}
