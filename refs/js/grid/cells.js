// Finds the tables that a target by row and column may mean, and the element at such a place.

import { OpError } from "../base/errors.js";
import { defineOp } from "../base/ops.js";
import { revealClosedRoots } from "../dom/closed-roots.js";
import { visibleFrameIds } from "../dom/frames.js";
import { isRendered } from "../dom/presence.js";
import { queryAll } from "../dom/queries.js";
import { isShown } from "../dom/surface.js";
import { ANY_TABLE, canvasOf, isTable } from "../dom/tables.js";
import { closestDrawn, holds } from "../dom/tree.js";
import { locate } from "../locate/locate.js";
import { modalLayers } from "../model/modal.js";
import { withRef } from "../model/refs.js";
import { headerOf, modelOf, pressedPartOf } from "./model.js";
import { fromHandle, handleOf } from "./scrollers.js";
import { expanderOf } from "./tree-rows.js";
import { columnExtent, rowExtent } from "./window.js";
/** @import { Track } from "./window.js" */

defineOp("grid.tables", ({ scope }) => {
  revealClosedRoots();
  const boxes = scope && locate(scope);
  const layers = boxes ? [] : modalLayers();
  const shown = queryAll(ANY_TABLE).filter((table) => isTable(table) && isShown(canvasOf(table) ?? table));
  const inside = shown.filter((table) => (boxes ?? layers).some((box) => holds(box, table)));
  const tables = boxes && !inside.length ? boxes.flatMap(placeOfPart) : (inside.length ? inside : shown).map((table) => ({ table: handleOf(table) }));
  return { frames: visibleFrameIds(), tables };
});

/** The table around an element, and its row if it is in one. @param {Element} part */
function placeOfPart(part) {
  const table = closestDrawn(part, isTable);
  if (!table || !isRendered(part)) return [];
  return { table: handleOf(table), row: 1 + modelOf(table).body.findIndex((row) => row.pieces.some((piece) => holds(piece, part))) };
}

// Gives a ref to a cell that is drawn or, without a column, to its row or, without a row, to its header.
defineOp("grid.element", ({ table, row: wantedRow, column, asScope }) => {
  const model = modelOf(fromHandle(table));
  const row = wantedRow && model.body[indexOfTrack(rowExtent(model).tracks, wantedRow)];
  const x = column ? indexOfTrack(columnExtent(model).tracks, column) : -1;
  const element = !wantedRow ? headerOf(model, x) : column ? row?.cells[x] : row && ((!asScope && expanderOf(row)) || row.element);
  if (!element) throw new OpError("detached", "the grid draws nothing at that place");
  return withRef(wantedRow || asScope ? element : pressedPartOf(element)).ref;
});

/** @param {Track[]} tracks @param {Track} wanted */
export function indexOfTrack(tracks, wanted) {
  return tracks.findIndex(({ index, position, size }) => (wanted.index && index ? index === wanted.index : Math.abs(position - wanted.position) <= Math.min(size, wanted.size) / 2));
}
