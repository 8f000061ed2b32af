// The field that an element stands for, and the parts that a widget is drawn from.

import { normalize } from "../base/compare.js";
import { LIBRARY } from "../dom/adapters.js";
import { styleOf } from "../dom/boxes.js";
import { drawnWithin } from "../dom/descendants.js";
import { isMarkedAs } from "../dom/hints.js";
import { absenceOf, isForScreenReaders, isRendered, isVisible, OFF_PAGE } from "../dom/presence.js";
import { CONTROL_SELECTOR } from "../dom/roles.js";
import { isStyledInput, surfaceOf } from "../dom/surface.js";
import { textOf } from "../dom/text.js";
import { closestDrawn, drawnChildren, drawnParent, holds } from "../dom/tree.js";
import { kindOf } from "../model/fields.js";

/** The field that is meant by its label, by a part of it, or by a wrapper around it alone. @param {Element} element @returns {Element} */
export function fieldFor(element) {
  if (element instanceof HTMLLabelElement && element.control) return fieldFor(element.control);
  const code = element.matches(CONTROL_SELECTOR) ? null : element.closest(LIBRARY.editor)?.querySelector(LIBRARY.editorInput);
  if (code) return code;
  const keyboard = element.closest(LIBRARY.terminal)?.querySelector("textarea");
  if (keyboard) return keyboard;
  if (kindOf(element)) return isBackingInput(element) ? widgetOf(element) : element;
  if (element.matches(`${CONTROL_SELECTOR}, form, main, body, html`)) return element;
  const around = closestDrawn(element, kindOf);
  // Filling one paragraph must not replace the document around it.
  if (around && kindOf(around) === "rich" && textOf(around) !== textOf(element)) return element;
  if (around && !/^(list|radios)$/.test(kindOf(around))) return around;
  const inside = fieldsWithin(element);
  const isOneField = inside.length === 1 || (inside.length > 1 && inside.length === codeBoxes(inside[0]).length);
  return isOneField && !calendarGrids(element).length ? inside[0] : element;
}

/** What is drawn in the place of a native control, or else that control. @param {Element} backing */
function widgetOf(backing) {
  const around = closestDrawn(drawnParent(backing), kindOf);
  const [next, previous] = [backing.nextElementSibling, backing.previousElementSibling];
  const beside = [next, previous].flatMap((box) => (box ? [box, ...fieldsWithin(box)] : []));
  const isSelect = backing instanceof HTMLSelectElement;
  const stated = beside.find((each) => each.matches("[role=combobox], [role=checkbox], [role=switch]") && (!each.matches("input") || (isSelect && each !== next && each !== previous)));
  if (around ?? stated) return around ?? stated ?? backing;
  if (isSelect) return next && !kindOf(next) && isMarkedAs(next, "dropdown") ? next : backing;
  if (kindOf(backing) !== "text") return backing;
  // Only an editor will do. An input beside a hidden one is a field of its own.
  const editors = beside.filter((each) => /^(rich|code)$/.test(kindOf(each)));
  const frames = backing instanceof HTMLTextAreaElement ? [...next?.querySelectorAll("iframe") ?? []] : [];
  const [editor, rival] = editors.length ? editors : frames;
  return editor && !rival ? editor : backing;
}

/** The outermost fields inside a box that a person could use. @param {Element} box */
export function fieldsWithin(box) {
  const fields = [...drawnWithin(box)].filter((each) => kindOf(each) && !isBackingInput(each));
  return fields.filter((field) => !closestDrawn(drawnParent(field), (each) => each !== box && holds(box, each) && kindOf(each)));
}

/** Whether a native control only carries the value of a widget that is drawn in its place. @param {Element} field */
export function isBackingInput(field) {
  if (field.matches(`[aria-hidden=true][tabindex="-1"], ${LIBRARY.helperInput}`)) return true;
  if (isStyledInput(field)) return false;
  const surface = surfaceOf(field);
  return !isRendered(surface) || (field.matches("select, [tabindex='-1']") && (isForScreenReaders(styleOf(surface)) || absenceOf(surface, OFF_PAGE) !== 0));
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
    const day = cell.childElementCount < 3 && dayNumberOf(cell);
    if (!day || cell.matches("th, [role=rowheader]") || isMarkedAs(cell, "weekNumber") || !isVisible(cell)) continue;
    let depth = 0;
    closestDrawn(cell, () => void depth++);
    if (day === 1) runs.set(depth, []);
    const run = runs.get(depth);
    if (run?.length === day - 1 && run.push(cell) === 28) grids.push(run);
  }
  return grids;
}

/** @param {Element} cell */
function dayNumberOf(cell) {
  const text = drawnChildren(cell).map((node) => (node instanceof Text ? node.data : "")).join("").trim();
  return text.length < 6 ? Number(/^(\d\d?)[.日일]?$/.exec(normalize(text))?.[1]) : NaN;
}

/** @param {Element} field */
export function isReadOnly(field) {
  return field.matches(`input[readonly], textarea[readonly], [aria-readonly=true], ${LIBRARY.readOnly}`);
}

/** @param {Element} field */
export function suggests(field) {
  return field.matches("[role=combobox], [aria-autocomplete=list], [aria-autocomplete=both]") && !(field instanceof HTMLInputElement && field.list);
}
