// Tells a grid of data from one whose cells are there to be picked.

import { normalize } from "../base/compare.js";
import { canvasOf } from "../dom/tables.js";
import { textOf } from "../dom/text.js";
import { levelOf } from "./tree-rows.js";
import { rowExtent } from "./window.js";
/** @import { TableModel } from "./model.js" */

/** A grid whose cells are what a person picks, such as a calendar or a palette, keeps a ref for each. @param {TableModel} model */
export function isDataGrid(model) {
  const { table, body, names, rowCount } = model;
  if (!body.length || isCalendar(model)) return false;
  const named = names.some(Boolean);
  if (canvasOf(table) || (named && rowCount) || body.some(levelOf)) return true;
  const cells = body.slice(0, 5).flatMap((row) => row.cells);
  return cells.filter((cell) => cell?.textContent?.trim()).length > cells.length / 2 && (named || rowExtent(model).partial);
}

/** Each week runs through the days of a month. @param {TableModel} model */
function isCalendar({ body, names }) {
  if (names.length < 5 || names.length > 8 || body.length > 7) return false;
  const days = body.flatMap((row) => row.cells.slice(-7)).map((cell) => parseInt(normalize(cell && textOf(cell, 20)).replace(/^\D+/, ""), 10));
  return days.filter((day, i) => day === days[i - 1] + 1).length >= Math.max(4, days.filter(Boolean).length * 0.8);
}
