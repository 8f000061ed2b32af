// The window of a list or grid: the rows and columns that it draws now, where they lie, and the room that it keeps for others.

import { askPageTimers } from "../act/turns.js";
import { defineOp } from "../base/ops.js";
import { squeeze } from "../base/strings.js";
import { childElements } from "../dom/descendants.js";
import { isRendered } from "../dom/presence.js";
import { canvasOf } from "../dom/tables.js";
import { textOf } from "../dom/text.js";
import { closestDrawn, drawnParent, holds } from "../dom/tree.js";
import { SCROLLING, spanOf, sticks } from "./columns.js";
import { hasContent, modelOf, numberOf } from "./model.js";
import { boxOf } from "./rows.js";
import { axisOf, fromHandle, handleOf } from "./scrollers.js";
import { isMargin, rowTexts } from "./text.js";
import { isCollapsed } from "./tree-rows.js";
/** @import { TableModel } from "./model.js" */
/** @import { TableRow } from "./rows.js" */
/** @import { ScrollAxis } from "./scrollers.js" */

/**
 * A row or a column.
 * @typedef {{index?: number, position: number, size: number, pinned?: boolean, follows?: boolean, bare?: boolean}} Track `bare` is for a column with only its header drawn
 */

/**
 * The tracks that are drawn in one direction. `own` says that the scroller is there for them alone, and `covered`
 * how much of what it shows lies under the header or under pinned tracks.
 * @typedef {{axis: ScrollAxis, tracks: Track[], own: boolean, start: number, end: number, covered: number, partial: boolean}} Extent
 */

// As waits.LateRows.
const LATE_ROWS_MS = 1500;

defineOp("grid.window", ({ table }) => tableWindow(modelOf(fromHandle(table))));

/** @param {TableModel} model */
export function tableWindow(model) {
  const [down, across] = [rowExtent(model), columnExtent(model)];
  return {
    ...commonFacts(model.table, down),
    across: rangeOf(across),
    rowCount: model.rowCount,
    columnCount: model.columnCount,
    columns: across.tracks.map(({ index, position, size, pinned, follows }, x) => ({ index, position, size, pinned, follows, name: model.names[x], margin: isMargin(model, x) })),
    rows: model.body.map((row, y) => ({ .../** @type {Partial<go.grid.Track>} */ (down.tracks[y]), cells: rowTexts(model, row), busy: isBusy(row.element), collapsed: isCollapsed(row) })),
  };
}

/** A list is a table of one column, whose rows are its children. @param {Element} list */
export function listWindow(list) {
  const { items, extent } = listExtent(list);
  const rows = items.map((item, y) => ({ .../** @type {Partial<go.grid.Track>} */ (extent.tracks[y]), cells: [squeeze(item.textContent) || textOf(item)], busy: isBusy(item) }));
  return { items, window: { ...commonFacts(list, extent), columns: [{ index: 1 }], rows } };
}

/** @param {Element} holder @param {Extent} down */
function commonFacts(holder, down) {
  return { holder: handleOf(holder), down: rangeOf(down), timerPending: askPageTimers(LATE_ROWS_MS) };
}

/** @param {Extent} extent */
function rangeOf({ axis, start, end, covered, partial }) {
  return { scroller: handleOf(axis.box), offset: axis.offset, max: axis.max, size: axis.size, start, end, covered, partial };
}

/** @param {Element} row */
function isBusy(row) {
  return row.ariaBusy === "true" || row.querySelector("[aria-busy=true], [role=progressbar]:not([aria-valuenow])") !== null;
}

/** Whether a table keeps room for rows or columns that it does not draw. @param {TableModel} model */
export function isPartial(model) {
  return model.body.length > 0 && ((!model.omitted && rowExtent(model).partial) || columnExtent(model).partial);
}

/** The list that some rows are in, if it draws only a part of itself. @param {Element[]} rows */
export function virtualListAround(rows) {
  const LEVELS = 3;
  let list = closestDrawn(drawnParent(rows[0]), (box) => holds(box, rows.at(-1) ?? null));
  for (let level = 0; list && list !== document.documentElement && level < LEVELS; list = drawnParent(list), level++) {
    const { items, extent } = listExtent(list);
    if (items.length > 1) return extent.partial ? list : undefined;
  }
  return undefined;
}

/** @param {Element} list */
function listExtent(list) {
  const children = childElements(list).filter((child) => hasContent(child) && isRendered(child) && !sticks(child, "top", "bottom"));
  const axis = axisOf(list, children.slice(0, 1), false);
  // A pool's spare nodes are parked above the list.
  const placed = children.map((item) => ({ item, ...axis.placeOf(boxOf(item)) })).filter(({ position, size }) => size > 0 && position + size > 0)
    .sort((one, other) => Math.round(one.position - other.position));
  return { items: placed.map(({ item }) => item), extent: extentOf(list, axis, placed.map(({ position, size }) => ({ position, size })), 0) };
}

/** @param {TableModel} model @returns {Extent} */
export function rowExtent(model) {
  const { table, body, head, rowCount } = model;
  const middle = body[body.length >> 1];
  const axis = axisOf(table, middle?.pieces ?? [], false);
  if (canvasOf(table)) return extentOf(table, axis, estimatedTracks(axis, body.map((row) => numberOf(model, row)), rowCount), rowCount);
  /** @param {TableRow} row */
  const anchorOf = ({ element }) => closestDrawn(element, (box) => box === axis.box || box === table || sticks(box, "top", "bottom"));
  const usual = middle && anchorOf(middle);
  const tracks = body.map((row) => {
    const pinned = row.element.parentNode !== middle.element.parentNode && anchorOf(row) !== usual;
    return { index: numberOf(model, row), pinned, ...axis.placeOf(boxOf(row.element), pinned) };
  });
  return extentOf(table, axis, tracks, rowCount, head.map((row) => boxOf(row.element)));
}

/** @param {TableModel} model @returns {Extent} */
export function columnExtent({ table, body, rows, names, indexes, columnCount }) {
  const axis = axisOf(table, body[body.length >> 1]?.pieces ?? [], true);
  if (canvasOf(table)) return extentOf(table, axis, estimatedTracks(axis, indexes ?? names.map((_, x) => x + 1), columnCount), columnCount);
  const tracks = names.map((_, x) => {
    /** @param {TableRow} row */
    const standsAlone = ({ cells }) => cells[x] && cells[x] !== cells[x - 1] && cells[x] !== cells[x + 1];
    const row = body.find(standsAlone) ?? rows.findLast(standsAlone) ?? rows.find(({ cells }) => cells[x]);
    const cell = row?.cells[x];
    const pinned = Boolean(row && cell && spanOf(cell, row, table).pin !== SCROLLING);
    return { index: indexes?.[x], pinned, bare: !body.some(({ cells }) => cells[x]), ...axis.placeOf(cell?.getBoundingClientRect() ?? new DOMRect(), pinned) };
  });
  const extent = extentOf(table, axis, tracks, columnCount);
  // Where all are drawn, their order tells them apart, as their widths may follow what the rows say.
  if (!extent.partial) tracks.forEach((track, x) => (track.index ??= x + 1));
  return extent;
}

/** Fallback content has no boxes, so its tracks are taken to be of one size. @param {ScrollAxis} axis @param {number[]} indexes @param {number} count */
function estimatedTracks(axis, indexes, count) {
  const size = (axis.max + axis.size) / Math.max(count, indexes.length);
  return indexes.map((index, i) => ({ index, position: ((index || i + 1) - 1) * size, size, pinned: true }));
}

/** @param {Element} holder @param {ScrollAxis} axis @param {Track[]} tracks @param {number} count as declared @param {DOMRect[]} [heads] @returns {Extent} */
function extentOf(holder, axis, tracks, count, heads = []) {
  const frame = outermostFrame(holder, axis.box);
  const own = axis.box !== document.scrollingElement && (frame === axis.box || !holds(axis.box, holder));
  const { position, size } = own ? { position: 0, size: axis.max + axis.size } : axis.placeOf(frame.getBoundingClientRect());
  const [start, end] = [position, position + size];
  const typical = tracks[tracks.length >> 1]?.size ?? 0;
  // Rows may have room between them. Columns touch, and one that is missing must not pass for such room.
  const [slack, hole] = axis.sideways ? [20, 40] : [Math.max(axis.size / 2, typical), 2 * typical + 20];
  let reach = heads.reduce((sum, { height }) => sum + height, start);
  let hasHole = false;
  /** A list that draws only a part still fills what is in sight. @param {number} to */
  const noteGap = (to) => (hasHole ||= to - reach > hole && (to <= axis.offset + hole || reach >= axis.offset + axis.size - hole));
  tracks.forEach((track, i) => {
    const before = tracks[i - 1];
    const touches = before && track.position > before.position - 1 && track.position - (before.position + before.size) < slack;
    // Indexes skip hidden columns and the children of a closed row.
    const skips = before && !track.pinned && !before.pinned && track.position - (before.position + before.size) < track.size / 2;
    track.follows = before && (track.index && before.index ? track.index === before.index + 1 || (touches && skips) : touches);
    if (track.bare) return;
    noteGap(track.position);
    reach = Math.max(reach, track.position + track.size);
  });
  noteGap(end);
  const pinned = canvasOf(holder) ? [] : tracks.filter((track) => track.pinned && track.position < axis.size / 2);
  const covered = Math.max(0, ...heads.map(({ bottom }) => (own ? bottom - axis.origin : 0)), ...pinned.map((track) => track.position + track.size));
  return { axis, tracks, own, start, end, covered, partial: axis.max > 0 && tracks.length > 0 && (hasHole || (own && count > tracks.length)) };
}

/** The largest box around a list that holds nothing else, up to its scroller. @param {Element} holder @param {Element} scroller */
function outermostFrame(holder, scroller) {
  return closestDrawn(holder, (box) => {
    const parent = drawnParent(box);
    return box === scroller || !parent || parent === document.body ||
      childElements(parent).some((other) => other !== box && hasContent(other) && !sticks(other, "top", "bottom"));
  }) ?? holder;
}
