// Tables as grids, whether they are marked up with tags or with roles.

import { squeeze, withoutGlyphs } from "../base/strings.js";
import { styleOf } from "../dom/boxes.js";
import { isRendered } from "../dom/presence.js";
import { textOf } from "../dom/text.js";
import { drawnChildren } from "../dom/tree.js";

/** @typedef {{element: Element, cells: (Element | undefined)[]}} GridRow a cell stands in every place that it spans */

export const GRID_SELECTOR = "table, [role=table], [role=grid], [role=treegrid]";
const GRID_CELL_SELECTOR = "td, th, [role=cell], [role=gridcell], [role=columnheader], [role=rowheader]";
const COLUMN_HEAD = "th:not([scope=row]), [role=columnheader]";
const GRID_WIDTH_LIMIT = 1000;

/** Whether an element is a table of data, and not one that lays out a page. @param {Element} element */
export function isDataTable(element) {
  if (element.localName !== "table" && !element.hasAttribute("role")) return false;
  if (!element.matches(GRID_SELECTOR) || element.matches("[role=presentation], [role=none]")) return false;
  const [first] = partsOf(element, "tr, [role=row]", 1);
  if (!first || !partsOf(first, GRID_CELL_SELECTOR, 1).length) return false;
  return partsOf(first, "th, [role=columnheader]", 1).length > 0 || !element.querySelector("table, h1, h2, h3, pre, iframe, p + p");
}

/**
 * The outermost descendants that match, if they are drawn.
 * @param {Element} parent @param {string} selector @param {number} [enough] @param {(part: Element) => boolean} [counts] stands in for being drawn
 */
export function partsOf(parent, selector, enough = Infinity, counts = isRendered, /** @type {Element[]} */ found = []) {
  for (const child of drawnChildren(parent)) {
    if (found.length >= enough) break;
    if (!(child instanceof Element)) continue;
    if (!child.matches(selector)) partsOf(child, selector, enough, counts, found);
    else if (counts(child)) found.push(child);
  }
  return found;
}

/** @param {Element} table @returns {GridRow[]} */
export function gridOf(table) {
  const all = partsOf(table, "tr, [role=row]", Infinity, () => true);
  const shown = new Set(all.filter(isRendered));
  // An invisible cell keeps its column.
  const drawn = layOut([...shown], (cell) => cell.checkVisibility() || isRendered(cell));
  if (shown.size === all.length || !table.querySelector("[rowspan], [aria-rowspan]")) return drawn;
  // Some pages shorten a span when they hide a row under it, and some do not. The columns line up only one way.
  const written = layOut(all, (cell) => styleOf(cell).display !== "none").filter((row) => shown.has(row.element));
  /** @param {GridRow[]} rows */
  const misfits = (rows) => rows.filter((row) => row.cells.length !== rows[0].cells.length).length;
  if (misfits(written) >= misfits(drawn)) return drawn;
  return written.map(({ element, cells }) => ({ element, cells: cells.map((cell) => (cell && isRendered(cell) ? cell : undefined)) }));
}

/** @param {Element[]} elements the rows @param {(cell: Element) => boolean} takesRoom @returns {GridRow[]} */
function layOut(elements, takesRoom) {
  /** @type {GridRow[]} */
  const rows = elements.map((element) => ({ element, cells: [] }));
  rows.forEach(({ element, cells }, top) => {
    let left = 0;
    for (const cell of partsOf(element, GRID_CELL_SELECTOR, Infinity, takesRoom)) {
      while (cells[left]) left++;
      const native = cell instanceof HTMLTableCellElement;
      const right = Math.min(left + (native ? cell.colSpan : Number(cell.ariaColSpan) || 1), GRID_WIDTH_LIMIT);
      // A span of 0 runs to the end of its section, and none runs past that.
      const bottom = top + (native ? cell.rowSpan || Infinity : Number(cell.ariaRowSpan) || 1);
      for (let y = top; y < bottom && rows[y]?.element.parentNode === element.parentNode; y++) {
        for (let x = left; x < right; x++) rows[y].cells[x] = cell;
      }
      left = right;
    }
  });
  return rows;
}

/** A table's column names, "" where it has none, and its rows of data. @param {Element} table */
export function splitTable(table) {
  const rows = gridOf(table).filter((row) => row.cells.length);
  const width = rows.reduce((most, row) => Math.max(most, row.cells.length), 0);
  /** @param {GridRow} row */
  const isBanner = (row) => width > 1 && new Set(row.cells).size === 1 && row.cells.length > 1;
  /** @param {GridRow} row */
  const isHead = ({ element, cells }) => element.parentElement?.localName === "thead" ||
    (cells.some((cell) => cell?.matches(COLUMN_HEAD)) && cells.every((cell) => !cell || cell.matches(COLUMN_HEAD) || !cell.textContent?.trim()));
  let start = 0;
  // A title may stand above the names.
  for (let i = 0; i < rows.length && (isHead(rows[i]) || (start === 0 && isBanner(rows[i]))); i++) {
    if (isHead(rows[i]) && !(start > 0 && isBanner(rows[i]) && !isBanner(rows[start - 1]))) start = i + 1;
  }
  const head = rows.slice(0, start).filter((row) => !isBanner(row));
  const names = Array.from({ length: width }, (_, x) =>
    [...new Set(head.map((row) => row.cells[x]))].map((cell) => (cell ? headText(cell) : "")).filter(Boolean).join(" / "));
  const heads = new Set(head.map((row) => squeeze(row.element.textContent)));
  return { names, body: rows.slice(start).filter((row) => !heads.has(squeeze(row.element.textContent))) };
}

/** Without the arrows that show the order, which differ from page to page. @param {Element} cell */
function headText(cell) {
  return squeeze(withoutGlyphs(textOf(cell)).replace(/[▲▼▴▾△▽↑↓↕⇅]/g, "")) || squeeze(cell.ariaLabel);
}
