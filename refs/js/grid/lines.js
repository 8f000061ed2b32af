// Shows a data grid in the view as a small table: its size, its headers, and the rows in sight.

import { defineOp } from "../base/ops.js";
import { clip, squeeze } from "../base/strings.js";
import { styleOf } from "../dom/boxes.js";
import { childElements } from "../dom/descendants.js";
import { describe, NAME_LIMIT } from "../dom/describe.js";
import { nameOf } from "../dom/names.js";
import { isRendered } from "../dom/presence.js";
import { CONTROL_SELECTOR, informalRoles, isControl, roleOf } from "../dom/roles.js";
import { canvasOf, isTable } from "../dom/tables.js";
import { focusedElement, holds, shadowOf, withAncestors } from "../dom/tree.js";
import { BLOCK } from "../dom/walk.js";
import { itemsOf, withTextsJoined } from "../view/lines.js";
import { partKey } from "../view/seen.js";
import { isDataGrid } from "./kinds.js";
import { hasContent, headText, modelOf, numberOf, pressedPartOf } from "./model.js";
import { cellText, isMargin } from "./text.js";
import { expanderOf, levelOf } from "./tree-rows.js";
import { columnExtent, rowExtent } from "./window.js";
/** @import { Surroundings, ViewWalk } from "../view/layout.js" */
/** @import { Item, Line } from "../view/lines.js" */
/** @import { TableModel } from "./model.js" */
/** @import { TableRow } from "./rows.js" */
/** @import { Extent } from "./window.js" */

// About what the rows of a grid that is only partly drawn may cost, in tokens. The rest is for extract.
const ROWS_BUDGET = 380;
const FEWEST_ROWS = 3;
const CELL_TEXT_LIMIT = 80;
const SELECTED_CELLS_LISTED = 3;

// For each of these that is a data grid, how the view's walk lays it out.
defineOp("grid.layOuts", (_, ...tables) => new Map(/** @type {Element[]} */ (tables).flatMap((table) => {
  const face = canvasOf(table) ?? table;
  const model = isTable(table) && isRendered(face) ? modelOf(table) : undefined;
  if (!model || !isDataGrid(model) || (roleOf(table) === "table" && !model.rowCount && !rowExtent(model).partial)) return [];
  return [[face, (/** @type {ViewWalk} */ walk, /** @type {Surroundings} */ around) => new GridWriter(model, walk, around).write()]];
})));

class GridWriter {
  /** What the columns that are out of sight say. @type {string[]} */
  #aside = [];

  /** @param {TableModel} model @param {ViewWalk} walk @param {Surroundings} around */
  constructor(model, walk, around) {
    this.model = model;
    this.walk = walk;
    this.page = walk.page;
    this.outer = around.depth;
    this.around = { ...around, depth: around.depth + 1, scrolls: true, window: undefined };
    this.canvas = canvasOf(model.table);
    this.down = rowExtent(model);
    this.across = columnExtent(model);
    this.columns = model.names.flatMap((_, x) => (isMargin(model, x) ? [] : x));
    this.columnsInSight = this.columns.filter((x) => this.canvas || isInSight(this.across, x));
    const selected = model.body.flatMap((row) => row.cells).filter((cell) => cell?.ariaSelected === "true");
    this.selected = new Set(selected.length <= SELECTED_CELLS_LISTED && !this.canvas ? selected : []);
  }

  write() {
    const { model, page } = this;
    page.endLine();
    const head = model.head.filter((row) => holds(model.table, row.element)).flatMap((row) => this.#headLine(row));
    const rows = model.body.map((row, y) => this.#rowLines(row, y));
    const shown = this.#chooseRows(rows.map(([line]) => line));
    page.lines.push(this.#opener(shown, rows.map(([line]) => line)), ...head);
    for (const line of rows.flat()) page.lines.push(line);
    if (!this.canvas) this.#walkTheRest(model.table, new Set(model.rows.flatMap((row) => row.pieces)));
    page.endLine();
    return true;
  }

  /** Marks the rows that a bounded view leaves out, and returns the places of the others. @param {Line[]} lines */
  #chooseRows(lines) {
    const { down, model } = this;
    const focused = focusedElement();
    let spent = 0;
    /** @type {number[]} */
    const shown = [];
    lines.forEach((line, y) => {
      const inSight = this.canvas || isInSight(down, y);
      if (inSight) spent += tokensOf(line.brief ?? line.parts);
      if (inSight && (!down.partial || spent <= ROWS_BUDGET || shown.length < FEWEST_ROWS)) shown.push(y);
      else if (!inSight || !model.body[y].pieces.some((piece) => holds(piece, focused))) line.brief = [];
    });
    return shown;
  }

  /** @param {number[]} shown @param {Line[]} rows @returns {Line} */
  #opener(shown, rows) {
    const { model, down, across, canvas, columns, columnsInSight } = this;
    const { table, body } = model;
    const name = clip(nameOf(table, roleOf(table)), NAME_LIMIT);
    const scroller = [down, across].find(({ axis, own }) => own && axis.max > 0)?.axis.box;
    // A scroller around the table has a line of its own.
    const element = canvas ?? (scroller && holds(table, scroller) ? scroller : undefined);
    if (element) informalRoles.set(element, canvas ? "canvas" : "scrollable");
    const margins = model.names.length - columns.length;
    const numbers = shown.filter((y) => canvas || !down.tracks[y].pinned).map((y) => rows[y].grid?.row ?? 0);
    const grid = {
      rows: model.rowCount || (down.partial ? 0 : body.length),
      firstRow: numbers[0],
      lastRow: numbers.at(-1),
      columns: model.columnCount ? model.columnCount - margins : across.partial ? 0 : columns.length,
      columnsShown: columnsInSight.length,
    };
    /** @type {Line["parts"]} */
    const parts = [...(name ? [name] : []), ...(element ? [{ element, control: { ...describe(element), guess: undefined } }] : [])];
    // A change in a row or column that is left out shows as one of the whole grid.
    const key = JSON.stringify([grid, parts.map(partKey), this.#aside, rows.filter((line) => line.brief?.length === 0).map((line) => line.key)]);
    return { node: canvas ?? table, depth: this.outer, kind: body.some(levelOf) ? "treegrid" : "grid", opens: true, parts, key, grid };
  }

  /** @param {TableRow} row @returns {Line[]} */
  #headLine(row) {
    const byColumn = this.#eachCell(row, (cell) => (this.canvas ? [headText(cell)] : this.#headerItems(cell)));
    const line = this.#line(row, byColumn, []);
    return line.parts.length ? [{ ...line, kind: "columns" }] : [];
  }

  /** A header has one ref for its name, and others for its menu or filter. @param {Element} cell @returns {Item[]} */
  #headerItems(cell) {
    const header = clip(headText(cell), NAME_LIMIT);
    const element = pressedPartOf(cell);
    const others = itemsOf(this.#contentOf(cell)).filter((item) => {
      const isTheName = header && (item.element === element || (!isControl(item.element, roleOf(item.element)) && item.control.name.includes(header)));
      // A click on the header would keep clear of it, though it is what sorts.
      if (isTheName) informalRoles.delete(item.element);
      return !isTheName && !/resize/.test(styleOf(item.element).cursor);
    });
    if (!header) return others;
    const control = describe(element);
    const states = new Set([...control.states ?? [], ...(/^(a|de)scending$/.exec(cell.ariaSort ?? "")?.slice(0, 1) ?? [])]);
    return [{ element, control: { ...control, header, states: [...states] } }, ...others];
  }

  /** A row's line, and those of any list or frame that is open inside it. @param {TableRow} row @param {number} y @returns {Line[]} */
  #rowLines(row, y) {
    /** @type {Line[]} */
    const nested = [];
    const byColumn = this.#eachCell(row, (cell) => {
      const { parts, groups } = this.#contentOf(cell);
      nested.push(...groups);
      if (parts.some((part) => typeof part !== "string") || groups.length) return parts;
      if (!this.selected.has(cell)) return [clip(cellText(cell), CELL_TEXT_LIMIT)];
      return [{ element: cell, control: describe(cell) }];
    });
    const expander = expanderOf(row);
    const opener = expander && !this.canvas ? [{ element: expander, control: describe(expander) }] : [];
    const line = this.#line(row, byColumn, opener);
    const startsAtTop = !this.down.partial || this.down.tracks[0].position < this.down.start + 3 * this.down.tracks[0].size;
    const isSelected = row.pieces.some((piece) => piece.ariaSelected === "true") && !opener[0]?.control.states?.includes("selected");
    line.grid = { expands: opener.length > 0, row: numberOf(this.model, row) || (startsAtTop ? y + 1 : 0), level: levelOf(row), selected: isSelected };
    line.key += JSON.stringify(line.grid);
    return [line, ...nested];
  }

  /** @param {TableRow} row @param {(cell: Element) => Line["parts"]} read @returns {Map<number, Line["parts"]>} */
  #eachCell({ cells }, read) {
    return new Map(this.columns.flatMap((x) => (cells[x] && cells[x] === cells[x - 1] ? [] : [[x, cells[x] ? read(cells[x]) : [""]]])));
  }

  /** @param {TableRow} row @param {Map<number, Line["parts"]>} byColumn @param {Item[]} lead @returns {Line} */
  #line(row, byColumn, lead) {
    /** @param {number[]} columns */
    const partsIn = (columns) => joinTexts([...lead, ...columns.flatMap((x) => byColumn.get(x) ?? [])]);
    const [parts, brief] = [partsIn(this.columns), partsIn(this.columnsInSight)];
    this.#aside.push(...partsIn(this.columns.filter((x) => !this.columnsInSight.includes(x))).slice(lead.length).map(partKey));
    return { node: this.canvas ?? row.element, depth: this.around.depth, kind: "row", whole: true, parts, brief, grid: {}, key: brief.map(partKey).join("\n") };
  }

  /** What the walk makes of a cell's content. @param {Element} cell */
  #contentOf(cell) {
    const { page, walk } = this;
    const role = roleOf(cell);
    if (this.canvas || !(cell.firstElementChild || shadowOf(cell) || isControl(cell, role))) return { parts: [], groups: [] };
    const start = page.lines.length;
    const style = styleOf(cell);
    const around = { ...this.around, pointer: style.cursor === "pointer" };
    if (isControl(cell, role)) walk.visit(cell, around);
    else walk.children({ element: cell, tag: cell.localName, style, display: style.display, flow: BLOCK }, around);
    page.endLine();
    const lines = page.lines.splice(start);
    const firstGroup = lines.findIndex((line) => line.opens);
    const groups = firstGroup < 0 ? [] : lines.splice(firstGroup);
    return { parts: joinTexts(lines.flatMap((line) => line.parts), " "), groups };
  }

  /** A grid also holds toolbars, pagers and open editors. @param {Element} parent @param {Set<Element>} said */
  #walkTheRest(parent, said, frames = withAncestors([...said])) {
    for (const child of childElements(parent)) {
      if (said.has(child)) continue;
      if (frames.has(child)) this.#walkTheRest(child, said, frames);
      else if (isWorthWalking(child)) this.walk.visit(child, this.around);
    }
  }
}

/** Not so a scroll bar that the grid draws, a caption that was said as its name, or a transparent field that waits for keys.
 * @param {Element} part */
function isWorthWalking(part) {
  if (part.localName === "caption" || styleOf(part).opacity === "0") return false;
  return hasContent(part) || part.matches(CONTROL_SELECTOR) || part.querySelector(CONTROL_SELECTOR) !== null;
}

/** Whether most of a row or column lies in its scroller's frame. @param {Extent} extent @param {number} i */
function isInSight({ axis, tracks, own, partial, covered }, i) {
  const { position, size, pinned } = tracks[i];
  const margin = Math.min(size, axis.size) / 2;
  return pinned || !(own || partial) || (position + size - margin > axis.offset + covered && position + margin < axis.offset + axis.size);
}

/** @param {Line["parts"]} parts @param {string} [separator] */
function joinTexts(parts, separator = " | ") {
  return withTextsJoined(parts, separator).map((part) => (typeof part === "string" ? squeeze(part) : part)).filter(Boolean);
}

/** @param {Line["parts"]} parts */
function tokensOf(parts) {
  return parts.reduce((sum, part) => sum + (typeof part === "string" ? 2 + (part.match(/[a-z]{1,6}|\d{1,3}|\S| (?=\d)/gi)?.length ?? 0) : 6), 4);
}
