// Puts each cell in its column: by aria-colindex, by its order in the row, or by where it is drawn.

import { styleOf } from "../dom/boxes.js";
import { canvasOf, TABLE_CELL } from "../dom/tables.js";
import { closestDrawn, holds } from "../dom/tree.js";
import { partsOf } from "./rows.js";
/** @import { TableRow } from "./rows.js" */

const WIDEST_SPAN = 1000;

/** Where a column lies when the others scroll sideways. */
export const [PINNED_AT_START, SCROLLING, PINNED_AT_END] = [-1, 0, 1];

/**
 * Fills in the rows' cells, and returns each column's aria-colindex, if there are any.
 * @param {Element} table @param {TableRow[]} rows @param {(cell: Element) => boolean} takesRoom @param {boolean} [plain]
 */
export function placeCells(table, rows, takesRoom, plain) {
  const cells = rows.map((row) => row.pieces.flatMap((piece) => partsOf(piece, TABLE_CELL)).filter(takesRoom));
  if (cells.every(([first]) => !first || first.ariaColIndex)) {
    const corrected = correctHeaders(table, rows, cells);
    fillSlots(rows, corrected ? cells.map((each) => each.filter((cell) => corrected.get(cell) !== 0)) : cells, (cell) => (corrected?.get(cell) ?? Number(cell.ariaColIndex)) - 1);
    return dropUnusedSlots(rows);
  }
  const isPlaced = !plain && cells.some(([first]) => first && styleOf(first).position === "absolute");
  if (!isPlaced && rows.every((row) => row.pieces.length === 1)) {
    fillSlots(rows, cells, () => -1);
    if (plain || canvasOf(table) || rows.every((row) => row.cells.length === rows[0].cells.length)) return undefined;
  }
  alignCells(table, rows, cells);
  return undefined;
}

/**
 * Some grids number their headers from the first that is drawn. Where more headers stand exactly over a column than
 * over the one that they name, this gives each the index of the column under it, or 0.
 * @param {Element} table @param {TableRow[]} rows @param {Element[][]} cells
 */
function correctHeaders(table, rows, cells) {
  const heads = rows.flatMap((_, y) => (cells[y].some((cell) => cell.role === "columnheader") ? y : []));
  const sample = rows.length >> 1;
  if (!heads.length || heads.includes(sample) || canvasOf(table)) return undefined;
  /** @param {number} y */
  const spansIn = (y) => cells[y].map((cell) => ({ cell, ...spanOf(cell, rows[y], table) }));
  const below = spansIn(sample);
  const found = heads.flatMap(spansIn).map(({ cell, pin, start }) =>
    /** @type {const} */ ([cell, Number(below.find((each) => each.pin === pin && Math.abs(each.start - start) < 2)?.cell.ariaColIndex ?? 0)]));
  const moved = found.filter(([cell, index]) => index && index !== Number(cell.ariaColIndex));
  return moved.length > found.filter(([, index]) => index).length / 2 && moved.length > 1 ? new Map(found) : undefined;
}

/** The HTML table algorithm. @param {TableRow[]} rows @param {Element[][]} cells @param {(cell: Element) => number} slotOf negative for the next free one */
function fillSlots(rows, cells, slotOf) {
  rows.forEach((row, top) => {
    let left = 0;
    for (const cell of cells[top]) {
      if (slotOf(cell) >= 0) left = slotOf(cell);
      else while (row.cells[left]) left++;
      const native = cell instanceof HTMLTableCellElement;
      const right = left + Math.min(native ? cell.colSpan : Number(cell.ariaColSpan) || 1, WIDEST_SPAN);
      // A span of 0 runs to the end of its section, and none runs past that.
      const bottom = top + (native ? cell.rowSpan || Infinity : Number(cell.ariaRowSpan) || 1);
      for (let y = top; y < bottom && rows[y]?.element.parentNode === row.element.parentNode; y++) {
        for (let x = left; x < right; x++) rows[y].cells[x] = cell;
      }
      left = right;
    }
  });
}

/** @param {TableRow[]} rows */
function dropUnusedSlots(rows) {
  const used = [...new Set(rows.flatMap((row) => Object.keys(row.cells)))].map(Number).sort((one, other) => one - other);
  for (const row of rows) row.cells = row.cells.length ? used.map((slot) => row.cells[slot]) : [];
  return used.map((slot) => slot + 1);
}

/** The fullest row says where the columns are. @param {Element} table @param {TableRow[]} rows @param {Element[][]} cells */
function alignCells(table, rows, cells) {
  const spans = rows.map((row, y) => cells[y].map((cell) => ({ cell, ...spanOf(cell, row, table) })).sort((one, other) => one.pin - other.pin || one.start - other.start));
  const columns = spans.reduce((most, each) => (each.length > most.length ? each : most), []);
  rows.forEach((row, y) => {
    const aligned = columns.map((column) => {
      const middle = (column.start + column.end) / 2;
      return spans[y].findLast(({ pin, start, end }) => pin === column.pin && start <= middle && middle < end)?.cell;
    });
    // Cells that are only as wide as their text stand under nothing, and keep their order.
    row.cells = spans[y].every(({ cell }) => aligned.includes(cell)) && spans[y].length ? aligned : spans[y].map(({ cell }) => cell);
  });
}

/** A cell's edges on the screen, counted in the table's direction of writing. @param {Element} cell @param {TableRow} row @param {Element} table */
export function spanOf(cell, row, table) {
  const { left, right } = cell.getBoundingClientRect();
  const [start, end] = isRightToLeft(table) ? [-right, -left] : [left, right];
  if (holds(row.element, cell) && closestDrawn(cell, (box) => box === row.element || sticks(box, "left", "right")) === row.element) return { start, end, pin: SCROLLING };
  const frame = table.getBoundingClientRect();
  const liesLeft = left < (Math.max(frame.left, 0) + Math.min(frame.right, innerWidth)) / 2;
  return { start, end, pin: liesLeft === isRightToLeft(table) ? PINNED_AT_END : PINNED_AT_START };
}

/** @param {Element} box @param {...("left" | "right" | "top" | "bottom")} edges */
export function sticks(box, ...edges) {
  const style = styleOf(box);
  return style.position === "sticky" && edges.some((edge) => style[edge] !== "auto");
}

/** @param {Element} element */
export function isRightToLeft(element) {
  return styleOf(element).direction === "rtl";
}
