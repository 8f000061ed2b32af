// The one model of a table, from a plain <table> to a grid that draws only what is in sight.

import { squeeze, withoutGlyphs } from "../base/strings.js";
import { styleOf } from "../dom/boxes.js";
import { isRendered } from "../dom/presence.js";
import { canvasOf, TABLE_ROW } from "../dom/tables.js";
import { textOf } from "../dom/text.js";
import { drawnParent } from "../dom/tree.js";
import { NEVER_DRAWN } from "../dom/walk.js";
import { placeCells } from "./columns.js";
import { COLUMN_HEAD, isPlainTable, joinPieces, partsOf, rowOfPiece } from "./rows.js";
/** @import { TableRow } from "./rows.js" */

/**
 * @typedef {object} TableModel
 * @property {Element} table
 * @property {TableRow[]} rows all that are drawn
 * @property {TableRow[]} head
 * @property {TableRow[]} body
 * @property {string[]} names each column's, or ""
 * @property {number[]} [indexes] each column's aria-colindex
 * @property {number} rowsAbove what aria-rowindex counts before the first row of data
 * @property {number} rowCount the rows of data that the grid declares, or 0
 * @property {number} columnCount likewise
 * @property {number} [omitted] the rows at its end that are drawn, and were left out
 */

const SORT_ARROWS = /[▲▼▴▾△▽↑↓↕⇅]/g;

/** Some grids count their rows from the first of data, which shows only while that is drawn. @type {WeakMap<Element, number>} */
const firstIndexes = new WeakMap();

/** @param {Element} table @param {number} [most] the rows after which a plain table's are left out @returns {TableModel} */
export function modelOf(table, most = Infinity) {
  const { rows: all, indexes, omitted } = layOutTable(table, most);
  const rows = all.filter((row) => row.cells.length);
  const width = rows.reduce((most, row) => Math.max(most, row.cells.length), 0);
  const start = startOfData(rows, width);
  const head = rows.slice(0, start);
  const naming = head.filter((row) => !isBanner(row, width));
  const names = Array.from({ length: width }, (_, x) =>
    [...new Set(naming.map((row) => row.cells[x]))].map((cell) => (cell ? headText(cell) : "")).filter(Boolean).join(" / "));
  const heads = new Set(naming.map((row) => squeeze(row.element.textContent)).filter(Boolean));
  const body = rows.slice(start).filter((row) => !heads.has(squeeze(row.element.textContent)) && !isSpacer(row, width));
  if (body[0]?.index) firstIndexes.set(table, Math.min(firstIndexes.get(table) ?? Infinity, body[0].index));
  const rowsAbove = Math.min(Math.max(head.length, ...head.map((row) => row.index)), (firstIndexes.get(table) ?? Infinity) - 1);
  const rowCount = Math.max(Number(table.ariaRowCount) - rowsAbove, 0) || 0;
  const model = { table, rows, head, body, names, indexes, omitted, rowsAbove, rowCount, columnCount: Math.max(Number(table.ariaColCount), 0) || 0 };
  return head.length || !body.length ? model : { ...model, ...headAbove(model) };
}

/** Many tables keep their header in sight by putting it in a table of its own, right above. @param {TableModel} model */
function headAbove({ table, body, names }) {
  const LEVELS = 3;
  let above;
  for (let box = /** @type {Element | null} */ (table), level = 0; box && !above && level < LEVELS; box = drawnParent(box), level++) above = box.previousElementSibling;
  const other = above?.matches("table") ? above : above?.querySelector("table");
  if (!other?.querySelector(COLUMN_HEAD) || other.querySelector("tbody td") || !isRendered(other)) return undefined;
  const { head, names: given } = modelOf(other);
  const linesUp = (/** @type {Element | undefined} */ cell, /** @type {number} */ x) =>
    !cell || Math.abs(cell.getBoundingClientRect().width - (head.at(-1)?.cells[x]?.getBoundingClientRect().width ?? 0)) < 20;
  // It may have one more cell, over the scroll bar.
  return given.length >= names.length && body[0].cells.every(linesUp) ? { head, names: given.slice(0, names.length) } : undefined;
}

/** @param {Element} table @param {number} most @returns {{rows: TableRow[], indexes?: number[], omitted?: number}} */
function layOutTable(table, most) {
  const all = partsOf(table, TABLE_ROW);
  if (canvasOf(table)) return layOut(table, all.map(rowOfPiece), () => true);
  const shown = all.filter(isRendered);
  if (!isPlainTable(table, shown)) {
    // Of a cell that is drawn twice, one copy is often invisible. Without an index, an invisible cell keeps its column.
    return layOut(table, joinPieces(shown.filter((piece) => !isKeptForFocus(piece))),
      (cell) => (cell.ariaColIndex ? isRendered(cell) && !isKeptForFocus(cell) : isRendered(cell) || cell.checkVisibility()));
  }
  const spansAreSure = shown.length === all.length || !table.querySelector("[rowspan]");
  const taken = spansAreSure && !table.ariaRowCount ? shown.slice(0, most) : shown;
  const drawn = layOut(table, taken.map(rowOfPiece), (cell) => cell.checkVisibility() || isRendered(cell), true);
  if (spansAreSure) return { ...drawn, omitted: shown.length - taken.length };
  // Some pages shorten a span when they hide a row under it, and some do not. The columns line up only one way.
  const written = layOut(table, all.map(rowOfPiece), (cell) => styleOf(cell).display !== "none", true).rows.filter((row) => isRendered(row.element));
  /** @param {TableRow[]} rows */
  const misfits = (rows) => rows.filter((row) => row.cells.length !== rows[0].cells.length).length;
  if (misfits(written) >= misfits(drawn.rows)) return drawn;
  return { rows: written.map((row) => ({ ...row, cells: row.cells.map((cell) => (cell && isRendered(cell) ? cell : undefined)) })) };
}

/** A row or cell with focus is kept when it scrolls away, without a size and beside others that it does not belong with. @param {Element} part */
function isKeptForFocus(part) {
  const { width, height } = part.getBoundingClientRect();
  return width * height === 0 && (styleOf(part).opacity === "0" || styleOf(part).overflowX !== "visible");
}

/** @param {Element} table @param {TableRow[]} rows @param {(cell: Element) => boolean} takesRoom @param {boolean} [plain] */
function layOut(table, rows, takesRoom, plain) {
  return { rows, indexes: placeCells(table, rows, takesRoom, plain) };
}

/** Whether one cell runs across the whole table, as a title does. @param {TableRow} row @param {number} width */
export function isBanner({ cells }, width) {
  return width > 1 && cells.length > 1 && cells.every((cell) => cell === cells[0]);
}

/** One empty cell across a table keeps the room of the rows that are not drawn. @param {TableRow} row @param {number} width */
function isSpacer({ element, index, cells }, width) {
  return width > 1 && !index && cells.every((cell) => cell === cells[0]) && !hasContent(element);
}

/** @param {Element} element */
export function hasContent(element) {
  return !NEVER_DRAWN.has(element.localName) && Boolean(textOf(element, 1) || element.querySelector("img, input"));
}

/** @param {TableRow[]} rows @param {number} width */
function startOfData(rows, width) {
  /** @param {Element | undefined} cell */
  const isWordless = (cell) => !cell?.textContent?.trim();
  /** @param {TableRow} row */
  const isHead = ({ element, cells }) => element.parentElement?.localName === "thead" ||
    (cells.some((cell) => cell?.matches(COLUMN_HEAD)) && cells.every((cell) => cell?.matches(COLUMN_HEAD) || isWordless(cell)));
  /** A row of filters has no names, but lies with them. @param {TableRow} row */
  const liesInHead = ({ element, cells }) => element.localName !== "tr" && element.parentNode === rows[0].element.parentNode &&
    element.parentNode !== rows.at(-1)?.element.parentNode && cells.every(isWordless);
  let start = 0;
  for (const [i, row] of rows.entries()) {
    // A title may stand above the names.
    if (!isHead(row) && !(start ? liesInHead(row) : isBanner(row, width))) break;
    if (start ? !isBanner(row, width) || isBanner(rows[start - 1], width) : isHead(row)) start = i + 1;
  }
  return start;
}

/** Without the arrows that show the order, which differ from page to page. @param {Element} cell */
export function headText(cell) {
  return squeeze(withoutGlyphs(textOf(cell)).replace(SORT_ARROWS, "")) || (cell.matches("[role~=gridcell]") ? "" : squeeze(cell.ariaLabel));
}

/** A row's number among those of data, from 1, or 0 if the grid does not say. @param {TableModel} model @param {TableRow} row */
export function numberOf(model, row) {
  return row.index && row.index - model.rowsAbove;
}

/** The header nearest to a column's data. @param {TableModel} model @param {number} x */
export function headerOf({ head }, x) {
  return head.findLast(({ cells }) => cells[x]?.matches(COLUMN_HEAD))?.cells[x];
}

/** A header, or the button or link that its name is. @param {Element} header */
export function pressedPartOf(header) {
  const name = headText(header);
  return [...header.querySelectorAll("a[href], button, [role=button]")].find((control) => name && isRendered(control) && headText(control) === name) ?? header;
}
