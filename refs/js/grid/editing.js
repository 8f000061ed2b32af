// Follows one cell through an edit, though the grid may draw it anew or move its row, and finds its editor.

import { listenDuringAction } from "../act/action.js";
import { OpError } from "../base/errors.js";
import { defineOp } from "../base/ops.js";
import { clip, hasWords } from "../base/strings.js";
import { drawnWithin } from "../dom/descendants.js";
import { isRendered } from "../dom/presence.js";
import { CONTROL_SELECTOR, isControl, isDisabled, roleOf } from "../dom/roles.js";
import { isShown, surfaceOf } from "../dom/surface.js";
import { canvasOf, isTable, TABLE_CELL } from "../dom/tables.js";
import { closestDrawn, focusedElement, holds } from "../dom/tree.js";
import { kindOf } from "../model/fields.js";
import { elementOf, withRef } from "../model/refs.js";
import { indexOfTrack } from "./cells.js";
import { isDataGrid } from "./kinds.js";
import { modelOf, numberOf } from "./model.js";
import { fromHandle, handleOf } from "./scrollers.js";
import { cellText, isMargin, rowTexts } from "./text.js";
import { columnExtent, rowExtent } from "./window.js";
/** @import { TableModel } from "./model.js" */
/** @import { TableRow } from "./rows.js" */
/** @import { Track } from "./window.js" */

/**
 * @typedef {object} EditedCell
 * @property {number} table its handle
 * @property {Track} row
 * @property {Track} column
 * @property {Map<string, string>} others what the row's other cells say, by their column
 * @property {WeakSet<Element>} ownFields those that the cell shows without an editor
 * @property {WeakRef<Element>} [neighbours] an editor that was open beside it
 */

/** @type {EditedCell | undefined} */
let edited;

defineOp("grid.beginCellEdit", ({ ref }) => {
  const cell = elementOf(ref);
  const table = closestDrawn(cell, isTable);
  const model = table && modelOf(table);
  const y = model?.body.findIndex((row) => row.cells.includes(cell)) ?? -1;
  if (!model || y < 0) throw new OpError("not_editable", "is no cell of a table's data", { element: cell, lasting: true, hint: "tabwire fill 'row=TEXT >> col=NAME' VALUE" });
  const row = model.body[y];
  const x = row.cells.indexOf(cell);
  const focused = focusedElement();
  const isOpen = roleOf(cell) === "gridcell" && isInEdit(cell, focused) &&
    !model.body.some((other) => other !== row && other.cells[x] && shownFields(other.cells[x]).length);
  const fields = isOpen ? [] : shownFields(cell);
  edited = {
    table: handleOf(model.table), row: rowExtent(model).tracks[y], column: columnExtent(model).tracks[x],
    others: otherTexts(model, row, x), ownFields: new WeakSet(fields),
    neighbours: !isOpen && focused && isEditorOf(model.table, focused) ? new WeakRef(focused) : undefined,
  };
  keepFormUnsent(model.table);
  const [own, another] = fields;
  return {
    label: [rowLabel(model, row), model.names[x] || `column ${x + 1}`].filter(Boolean).map((text) => clip(text, 40)).join(", "),
    column: model.names[x],
    url: location.href,
    holdsData: isDataGrid(model),
    readOnly: [cell, model.table].find((each) => each.ariaReadOnly)?.ariaReadOnly === "true" || (!canvasOf(cell) && isDisabled(cell)),
    field: own && !another ? withRef(own) : undefined,
    onCanvas: canvasOf(cell) !== null,
    hasControls: [...drawnWithin(cell)].some((each) => each.matches(`${CONTROL_SELECTOR}, [onclick]`) && isRendered(each)),
  };
});

/** A row's first text or, where its first columns are not drawn, its number. @param {TableModel} model @param {TableRow} row */
function rowLabel(model, row) {
  const first = rowTexts(model, row).find((text, x) => text && !isMargin(model, x) && !/^(true|false)$/.test(text));
  return (!first || (model.indexes?.[0] ?? 1) > 1) && row.index ? `row ${numberOf(model, row)}` : (first ?? "");
}

/** The Enter that ends an edit must not send a form around the whole grid. @param {Element} table */
function keepFormUnsent(table) {
  let enterIsDown = false;
  listenDuringAction(["keydown", "keyup"], ({ type, key }) => (enterIsDown = type === "keydown" && key === "Enter"));
  listenDuringAction(["submit"], (event) => {
    if (!holds(event.target, table) || !enterIsDown) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  });
}

/** @param {TableModel} model @param {TableRow} row @param {number} except */
function otherTexts(model, row, except) {
  return new Map(rowTexts(model, row).flatMap((text, x) => (x === except || text === null || isMargin(model, x) ? [] : [[model.names[x] || `#${x}`, text]])));
}

/** @param {Element} cell */
function shownFields(cell) {
  const fields = [...drawnWithin(cell)].filter((each) => kindOf(each) && isShown(each) && !each.matches('[aria-hidden=true][tabindex="-1"]'));
  return fields.filter((field) => !fields.some((other) => other !== field && holds(other, field)));
}

/** An editor that is open already may be a neighbour's, unless it starts right on the cell. @param {Element} cell @param {Element | null} focused */
function isInEdit(cell, focused) {
  if (shownFields(cell).some((field) => field.ariaExpanded === "true" || holds(field, focused))) return true;
  if (!focused || !isEditorOf(cell, focused)) return false;
  if (canvasOf(cell)) throw new OpError("not_editable", "is open over the grid, and may be another cell's editor", { element: focused, lasting: true, hint: "tabwire press Enter    # or Escape, to drop what it holds" });
  const [over, box] = [cell.getBoundingClientRect(), focused.getBoundingClientRect()];
  return Math.abs(box.top - over.top) < over.height / 2 && Math.min(Math.abs(box.left - over.left), Math.abs(box.right - over.right)) < over.width / 4;
}

/** An editor lies in its cell, or over it or right beside it. @param {Element} cell @param {Element} field */
function isEditorOf(cell, field) {
  if (!kindOf(field) || !isShown(field)) return false;
  if (cell.matches(TABLE_CELL) && holds(cell, field)) return true;
  // Some grids keep a transparent field ready, to catch the first key.
  if (!field.checkVisibility({ opacityProperty: true })) return false;
  const [over, box] = [(canvasOf(cell) ?? cell).getBoundingClientRect(), surfaceOf(field).getBoundingClientRect()];
  const NEAR = 12;
  return box.width > 4 && box.left < over.right && box.right > over.left && box.top < over.bottom + NEAR && box.bottom > over.top - NEAR;
}

/** The row at its old place if that is still the same one, or else the only one that says what it said. */
function editedCell() {
  if (!edited) return undefined;
  const { table, row: place, column, others } = edited;
  const model = modelOf(fromHandle(table));
  const x = indexOfTrack(columnExtent(model).tracks, column);
  /** @param {TableRow} row */
  const differences = (row) => {
    const now = otherTexts(model, row, x);
    return [...others].filter(([name, text]) => now.has(name) && now.get(name) !== text).map(([name]) => name);
  };
  const stayed = model.body[indexOfTrack(rowExtent(model).tracks, place)];
  const changed = stayed && differences(stayed);
  if (changed && !changed.length) return stayed.cells[x];
  const [moved, rival] = model.body.filter((row) => !differences(row).length);
  if (moved) return rival ? undefined : moved.cells[x];
  // A total or a time of change may follow an edit. What comes first in a row says which it is.
  const key = [...others].find(([, text]) => hasWords(text) && !/^(true|false)$/.test(text))?.[0];
  return changed && key && !changed.includes(key) && changed.length <= others.size / 2 ? stayed.cells[x] : undefined;
}

defineOp("grid.readCell", () => {
  const cell = editedCell();
  if (!cell || !edited) return {};
  const [table, neighbours] = [fromHandle(edited.table), edited.neighbours?.deref()];
  const focused = focusedElement();
  // Many grids have one editor for all cells. Once it has closed, it can open for this one.
  if (neighbours && !isEditorOf(table, neighbours)) edited.neighbours = undefined;
  /** @param {Element} field */
  const isNew = (field) => !edited?.ownFields.has(field) && field !== edited?.neighbours?.deref();
  const editor = [...shownFields(cell), ...(focused ? [focused] : [])].find((field) => isNew(field) && isEditorOf(cell, field));
  const isField = focused !== null && isControl(focused, roleOf(focused));
  const otherEditor = !editor && isField && isNew(focused) && isEditorOf(table, focused) && kindOf(focused) !== "toggle";
  return { cell: withRef(cell), text: cellText(cell), editor: editor && withRef(editor), otherEditor, hasFocus: focused === cell };
});

// Where a click could press something else, or has nothing to land on.
defineOp("grid.focusCell", ({ ref }) => /** @type {HTMLElement} */ (elementOf(ref)).focus());

/** Whether a cell is being typed in, which scrolling it away might undo. @param {TableModel} model */
export function hasOpenEditor({ body }) {
  const focused = focusedElement();
  if (!focused || !/^(text|rich|preset)$/.test(kindOf(focused))) return false;
  const row = body.find(({ pieces }) => pieces.some((piece) => holds(piece, focused)));
  const x = row?.cells.findIndex((cell) => cell && holds(cell, focused)) ?? -1;
  return x >= 0 && !body.some((other) => other !== row && other.cells[x] && shownFields(other.cells[x]).length);
}
