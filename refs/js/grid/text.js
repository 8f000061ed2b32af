// What a cell says.

import { squeeze } from "../base/strings.js";
import { styleOf } from "../dom/boxes.js";
import { nameOf } from "../dom/names.js";
import { isRendered } from "../dom/presence.js";
import { seenText } from "../dom/seen-text.js";
import { canvasOf } from "../dom/tables.js";
import { PICTURE_SELECTOR, pictureText, textOf } from "../dom/text.js";
import { checkedState } from "../dom/values.js";
import { isBanner, numberOf } from "./model.js";
/** @import { TableModel } from "./model.js" */
/** @import { TableRow } from "./rows.js" */

/** An element's text or, where it has none, what its picture or checkbox says. @param {Element} element */
export function cellText(element) {
  if (element.parentElement && canvasOf(element.parentElement)) return textOf(element);
  const text = seenText(element);
  if (text) return element.firstElementChild ? withoutOrnaments(text, element) : text;
  const stand = [element, ...element.querySelectorAll("*")].find((each) => each.matches(`${PICTURE_SELECTOR}, [type=checkbox], [aria-checked]`));
  if (!stand || !isRendered(stand)) return "";
  return String(checkedState(stand) ?? (pictureText(stand) || nameOf(stand, "img")));
}

/** A sign that is hidden from screen readers and set apart from the line, such as a dropdown's arrow, is no part of the value.
 * @param {string} text @param {Element} cell */
function withoutOrnaments(text, cell) {
  for (const sign of cell.querySelectorAll("[aria-hidden=true]")) {
    const says = squeeze(sign.textContent);
    if (says && !/[\p{L}\p{N}\p{Sc}]/u.test(says) && (styleOf(sign).float !== "none" || styleOf(sign).position === "absolute")) text = squeeze(text.replace(says, ""));
  }
  return text;
}

/** Each column's text in a row, or null where the row has no cell. A cell across the whole table titles a section, and is said once.
 * @param {TableModel} model @param {TableRow} row */
export function rowTexts({ names }, row) {
  const banner = row.cells.length === names.length && isBanner(row, names.length);
  return Array.from(row.cells, (cell, x) => (!cell ? null : banner && x > 0 ? "" : cellText(cell)));
}

/** Whether a column only numbers the rows, as a spreadsheet's margin does. @param {TableModel} model @param {number} x */
export function isMargin(model, x) {
  return !model.names[x] && model.body.length > 0 && model.body.every((row) =>
    row.index && row.cells[x]?.matches("th, [role=rowheader]") && squeeze(row.cells[x].textContent) === String(numberOf(model, row)));
}
