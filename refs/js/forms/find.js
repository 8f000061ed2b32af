// The field that an element stands for, and the parts that a widget is drawn from.

import { LIBRARY } from "../dom/adapters.js";
import { isMarkedAs } from "../dom/hints.js";
import { isRendered, isVisible } from "../dom/presence.js";
import { CONTROL_SELECTOR } from "../dom/roles.js";
import { isStyledInput, surfaceOf } from "../dom/surface.js";
import { textOf } from "../dom/text.js";
import { closestDrawn, drawnChildren, drawnParent, drawnWithin, holds } from "../dom/tree.js";
import { kindOf } from "../model/fields.js";

/** The field that is meant by its label, by a part of it, or by a wrapper around it alone. @param {Element} element @returns {Element} */
export function fieldFor(element) {
  if (element instanceof HTMLLabelElement && element.control) return fieldFor(element.control);
  const code = element.matches(CONTROL_SELECTOR) ? null : element.closest(LIBRARY.editor)?.querySelector(LIBRARY.editorInput);
  if (code) return code;
  if (kindOf(element)) {
    if (!isBackingInput(element)) return element;
    const around = closestDrawn(drawnParent(element), kindOf);
    const beside = [element.nextElementSibling, element.previousElementSibling].flatMap((box) => (box ? [box, ...fieldsWithin(box)] : []));
    const stated = beside.find((each) => each.matches("[role=combobox], [role=checkbox], [role=switch]") && !each.matches("input"));
    const next = element instanceof HTMLSelectElement ? element.nextElementSibling : null;
    return around ?? stated ?? (next && !kindOf(next) && isMarkedAs(next, "dropdown") ? next : element);
  }
  if (element.matches(`${CONTROL_SELECTOR}, form, main, body, html`)) return element;
  const around = closestDrawn(element, kindOf);
  // Filling one paragraph must not replace the document around it.
  if (around && kindOf(around) === "rich" && textOf(around) !== textOf(element)) return element;
  if (around && !/^(list|radios)$/.test(kindOf(around))) return around;
  const inside = fieldsWithin(element);
  const isOneField = inside.length === 1 || (inside.length > 1 && inside.length === codeBoxes(inside[0]).length);
  return isOneField && !calendarGrids(element).length ? inside[0] : element;
}

/** The outermost fields inside a box that a person could use. @param {Element} box */
export function fieldsWithin(box) {
  const fields = [...drawnWithin(box)].filter((each) => kindOf(each) && !isBackingInput(each));
  return fields.filter((field) => !closestDrawn(drawnParent(field), (each) => each !== box && holds(box, each) && kindOf(each)));
}

/** Whether a native control only carries the value of a widget that is drawn in its place. @param {Element} field */
export function isBackingInput(field) {
  if (field.matches(`[aria-hidden=true][tabindex="-1"], ${LIBRARY.helperInput}`)) return true;
  return !isRendered(surfaceOf(field)) && !isStyledInput(field);
}

/** The row of one-character boxes that an input is part of, if it is. @param {Element} field @returns {HTMLInputElement[]} */
export function codeBoxes(field) {
  /** @param {Element} input */
  const isBox = (input) => input instanceof HTMLInputElement && kindOf(input) === "text" &&
    (input.maxLength === 1 || (input.offsetWidth > 0 && input.offsetWidth < 1.3 * input.offsetHeight));
  if (!isBox(field)) return [];
  /** @type {Element[]} */
  let boxes = [];
  for (let row = drawnParent(field), level = 0; row && level < 4 && boxes.length < 4; row = drawnParent(row), level++) {
    const inputs = fieldsWithin(row);
    if (inputs.every(isBox) || !boxes[1]) boxes = inputs.filter(isBox);
  }
  return boxes.length > 2 ? /** @type {HTMLInputElement[]} */ (boxes) : [];
}

/** The day cells of each month in a box. Calendars share no markup, so one is known by its numbers, 1 to at least 28.
 * @param {Element} box @returns {Element[][]} */
export function calendarGrids(box) {
  /** @type {Element[][]} */
  const grids = [];
  /** Prices and badges lie at another depth than the days that they are drawn among. @type {Map<number, Element[]>} */
  const runs = new Map();
  for (const cell of drawnWithin(box)) {
    const day = cell.childElementCount < 3 && Number(/^\s*(\d\d?)\s*$/.exec(drawnChildren(cell).map((node) => (node instanceof Text ? node.data : "")).join(""))?.[1]);
    if (!day || cell.matches("th, [role=rowheader]") || isMarkedAs(cell, "weekNumber") || !isVisible(cell)) continue;
    let depth = 0;
    closestDrawn(cell, () => void depth++);
    if (day === 1) runs.set(depth, []);
    const run = runs.get(depth);
    if (run?.length === day - 1 && run.push(cell) === 28) grids.push(run);
  }
  return grids;
}
