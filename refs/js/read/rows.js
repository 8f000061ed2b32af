// Decides which elements are the rows to extract, and scrolls on to more of them.

import { NO_RESULTS_WORDS } from "../base/lexicon.js";
import { defineOp } from "../base/ops.js";
import { hasPhrase } from "../base/phrases.js";
import { LIBRARY } from "../dom/adapters.js";
import { styleOf } from "../dom/boxes.js";
import { revealClosedRoots } from "../dom/closed-roots.js";
import { visibleFrameIds } from "../dom/frames.js";
import { sortedByPlace } from "../dom/order.js";
import { isRendered } from "../dom/presence.js";
import { queryAll } from "../dom/queries.js";
import { canScroll } from "../dom/scrolling.js";
import { seenText, shownText } from "../dom/seen-text.js";
import { ANY_TABLE, canvasOf } from "../dom/tables.js";
import { textOf } from "../dom/text.js";
import { closestDrawn, holds, withAncestors } from "../dom/tree.js";
import { locate } from "../locate/locate.js";
import { mainContent } from "../model/main-content.js";
import { showsProgress } from "../model/progress.js";
import { bestRun, tableRun } from "./repeats.js";
import { grids, isDataTable } from "./tables.js";
import { fieldValues, piecesOf, tablesOf, tableValues } from "./values.js";
/** @import { TableModel } from "../grid/model.js" */
/** @import { Kind } from "./repeats.js" */

// A message that a list is empty comes within this many characters.
const NOTICE_LIMIT = 2500;

/** The rows last read, around which the way to more is looked for. @type {WeakRef<Element>[]} */
let lastRows = [];

export function rowsLastRead() {
  return lastRows.flatMap((row) => row.deref() ?? []);
}

defineOp("read.rows", ({ target, fields, plan, within, most = Infinity }) => {
  revealClosedRoots();
  const frames = visibleFrameIds();
  const holder = within ? grids().fromHandle(within) : undefined;
  // What the browser shows in place of a page that did not load is no content.
  const page = location.protocol === "chrome-error:" ? [] : [holder ?? document.body].filter(Boolean);
  const matches = target ? locate(target).map(gridOrItself).filter(isDrawn) : page;
  const found = fields?.map((field) => (field.steps ? locate(field) : undefined));
  const each = plan?.each ?? matches.length > 1;
  const lists = matches.length > 1 && matches.every((match) => match.matches(ANY_TABLE));
  const runs = each && !lists ? [] : matches.flatMap((match) => runIn(match, plan?.like, found, Boolean(target), matches.length > 1 ? Infinity : most) ?? []);
  const alone = !runs.length && !lists && !plan?.like && (target ? !matches[0]?.matches(`${ANY_TABLE}, tbody, ul, ol`) : Boolean(fields));
  const chosen = runs.length ? runs.flatMap((run) => run.rows) : alone ? matches : [];
  const tables = tablesOf(chosen, holder, matches.length === 1 && runs[0]?.table ? most : Infinity);
  const drawn = tables.models.length ? tables.rows : inDrawnOrder(chosen);
  const abridged = drawn.length > most || tables.models.some((model) => model.omitted);
  const rows = drawn.slice(0, most);
  lastRows = rows.map((row) => new WeakRef(row));
  const values = fields && found ? fieldValues(rows.map((row) => tables.rowsByElement.get(row)?.row.pieces ?? [row]), fields, found) : undefined;
  const wholeTable = runs.length === 1 && runs[0].table !== undefined;
  const { places, ...extent } = extentOfRows(rows, tables.models, holder, !abridged && (runs.length > 0 || each));
  const last = rows.at(-1);
  return {
    ...extent,
    frames,
    wholeTable,
    abridged,
    score: runs[0]?.score ?? 0,
    plan: { each: each || (alone && Boolean(target)), like: runs.length === 1 ? runs[0].kind : undefined },
    matchCount: matches.length,
    scrolls: Boolean(last && closestDrawn(last, (box) => canScroll(box, false))),
    rows: rows.map((row, index) => ({
      identity: rowIdentity(row),
      at: places?.[index],
      ...(values ? { values: values[index] } : tableValues(tables.rowsByElement.get(row)) ?? { pieces: piecesOf(row) }),
    })),
  };
});

/** @param {Element} element */
function isDrawn(element) {
  return isRendered(canvasOf(element) ?? element);
}

/** A canvas stands for its fallback table, and the box that scrolls a grid for that grid. @param {Element} element */
function gridOrItself(element) {
  if (element.localName === "canvas") return element.querySelector(ANY_TABLE) ?? element;
  return (canScroll(element, false) || canScroll(element, true) ? closestDrawn(element, (box) => box.matches("[role$=grid], [role=table]")) : null) ?? element;
}

/** A list that recycles its nodes places each one itself. @param {Element[]} rows */
function inDrawnOrder(rows) {
  const last = rows.at(-1);
  if (!last || (styleOf(last).position !== "absolute" && styleOf(last).transform === "none")) return rows;
  return sortedByPlace(rows, styleOf(last));
}

/**
 * What the rows' grid or list says of its size, and its window if it draws only a part of itself.
 * @param {Element[]} rows @param {TableModel[]} models @param {Element | undefined} holder that is being scanned @param {boolean} repeated
 */
function extentOfRows(rows, models, holder, repeated) {
  const [model] = models;
  if (models.length > 1) return { severalPartial: models.some(grids().isPartial) };
  if (model) {
    const isPartial = !holder && grids().isPartial(model);
    const editing = isPartial && grids().hasOpenEditor(model);
    const order = new Map(model.body.map((row, y) => [row.element, y]));
    return {
      isTable: true, rowCount: model.rowCount, columnCount: model.columnCount, columns: model.names.length, collapsed: model.body.some(grids().isCollapsed),
      editing, window: holder || (isPartial && !editing) ? grids().tableWindow(model) : undefined, places: rows.map((row) => order.get(row) ?? -1),
    };
  }
  const list = holder ?? (rows.length && repeated ? grids().virtualListAround(rows) : undefined);
  const { items = [], window } = list ? grids().listWindow(list) : {};
  return { rowCount: Math.max(Number(rows[0]?.ariaSetSize) || 0, 0), window, places: list && rows.map((row) => items.findIndex((item) => holds(item, row))) };
}

/**
 * The run of rows inside a box, unless the box is itself one row.
 * @param {Element} box @param {Kind | undefined} like @param {(Element[] | undefined)[] | undefined} found @param {boolean} named
 * @param {number} most
 */
function runIn(box, like, found, named, most) {
  const holders = found?.flatMap((elements) => (elements ? [withAncestors(elements)] : []));
  const run = bestRun(box, like, holders?.length ? (row) => holders.filter((set) => set.has(row)).length ** 2 : undefined, most);
  if (!run || like || run.table) return run;
  // Fields that lie side by side are those of one row, not a row each.
  if (holders?.length) {
    const inBox = holders.filter((set) => set.has(box));
    return run.rows.some((row) => inBox.every((set) => set.has(row))) && run.rows.filter((row) => inBox.some((set) => set.has(row))).length > 1 ? run : undefined;
  }
  const said = run.rows.reduce((sum, row) => sum + textOf(row).length, 0);
  return !named || box.matches("tbody, ul, ol") || said > textOf(box).length / 2 ? run : undefined;
}

/** What stays the same when a row is met again: its text, less times that tick, and its links. @param {Element} row */
function rowIdentity(row) {
  const text = [...row.querySelectorAll(`time, ${LIBRARY.time}`)].reduce((rest, time) => rest.replace(textOf(time), ""), seenText(row));
  const links = [row, ...row.querySelectorAll("a[href], img")].slice(0, 4).map((each) => each.getAttribute("href") ?? each.getAttribute("alt"));
  return [text, ...links].join("\n");
}

// Scrolls on from the last row read, or to the very end.
defineOp("read.scrollOn", ({ toEnd }) => {
  const last = rowsLastRead().findLast((row) => row.isConnected);
  if (!last) return;
  // A list that draws only the rows in view must not be scrolled past any.
  if (toEnd) closestDrawn(last, (box) => canScroll(box, false))?.scrollBy({ top: 1e9, behavior: "instant" });
  else last.scrollIntoView({ block: "start", inline: "nearest", behavior: "instant" });
});

defineOp("read.showsProgress", () => Boolean(document.body) && showsProgress());

// Whether a page without rows shows the list as empty, by its table's head or in words. An error page does neither.
defineOp("read.showsEmptyList", ({ plan }) =>
  queryAll(ANY_TABLE).some((table) => isDataTable(table) && /[^|]/.test(plan?.like?.place ?? "") && tableRun(table).kind.place === plan?.like?.place) ||
  hasPhrase(shownText(mainContent(), NOTICE_LIMIT), NO_RESULTS_WORDS));
