// Rows that have no box of their own, or no words.

import { untilChanged } from "../dom/caches.js";
import { CONTROL_ROLES, roleOf } from "../dom/roles.js";
import { siblingsOn } from "../dom/tree.js";
import { chunksOf, isRowContent, placeOf, ROW_CHUNKS, rowAmong } from "./rows.js";

const GRID_COLUMNS = 10;

/** The row of a control in a CSS grid whose cells are all siblings. */
export const flatRowOf = untilChanged((/** @type {Element} */ element) => {
  const wrapper = element.parentElement;
  const cell = wrapper?.childNodes.length === 1 ? wrapper : element;
  const words = ownWords(element);
  if (!words) return undefined;
  /** @param {Element | null | undefined} other */
  const isTwin = (other) => {
    const control = cell === element ? other : other?.firstElementChild;
    return other?.localName === cell.localName && control?.localName === element.localName && ownWords(control) === words;
  };
  for (const side of /** @type {const} */ (["nextElementSibling", "previousElementSibling"])) {
    const cells = siblingsOn(cell, side, GRID_COLUMNS);
    const between = cells.findIndex(isTwin);
    if (between < 0) continue;
    const leads = isTwin(cell.parentElement?.firstElementChild);
    const [chunks, others] = [cell, cells[between]]
      .map((from) => (leads ? siblingsOn(from, "nextElementSibling", between) : siblingsOn(from, "previousElementSibling", between).reverse()))
      .map((run) => run.filter(isRowContent).flatMap((each) => chunksOf(each, element)));
    return chunks.length ? rowAmong(chunks, others) : undefined;
  }
  return undefined;
});

/** @param {Element} control */
function ownWords(control) {
  return CONTROL_ROLES.has(roleOf(control)) ? control.ariaLabel || control.getAttribute("title") || control.textContent : "";
}

const fieldsAndPicturesIn = untilChanged((/** @type {Element} */ box) =>
  [...box.querySelectorAll("input:not([type=checkbox], [type=radio], [type=password]), textarea, img[alt]:not(button *, [role=button] *)")].slice(0, ROW_CHUNKS));

/** @param {Element} box */
export function heldIn(box) {
  return fieldsAndPicturesIn(box).map((each) => each.getAttribute("alt") ?? /** @type {HTMLInputElement} */ (each).value);
}

/** What the fields and pictures say in a row that no words tell from the next. @param {Element} element */
export function heldInRow(element) {
  const { unworded } = placeOf(element);
  return unworded && heldIn(unworded);
}
