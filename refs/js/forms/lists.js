// Finds the options of a select, a radio group, a list or a dropdown.

import { whenActionEnds } from "../act/action.js";
import { defineOp } from "../base/ops.js";
import { LIBRARY } from "../dom/adapters.js";
import { styleOf } from "../dom/boxes.js";
import { drawnWithin } from "../dom/descendants.js";
import { isVisible } from "../dom/presence.js";
import { surfaceOf } from "../dom/surface.js";
import { closestDrawn, drawnChildren, drawnParent, elementAt, focusedElement, holds, pointedTo, rootOf } from "../dom/tree.js";
import { kindOf, RADIOS } from "../model/fields.js";
import { elementOf } from "../model/refs.js";
import { fieldsWithin, isBackingInput } from "./find.js";
import { unmarkedKind } from "./unmarked.js";

const OPTION_ROLES = "[role=option], [role=menuitem], [role=menuitemradio], [role=menuitemcheckbox], [role=treeitem]";
const OPTION_LIKE = `li, label, a, button, [data-value], .option, ${LIBRARY.option}`;
export const ANNOUNCEMENTS = "[aria-live], [role=status], [role=alert], [role=log], [role=tooltip]";

/** The text that showed before a dropdown was opened. What shows beside it afterwards is the list. @type {Set<Element>} */
let shownBeforeOpening = new Set();
/** The box of the options that were last picked from, which tells them from the tags that picking adds. @type {Element | null} */
let pickedList = null;

/** The visible elements in a box that have text of their own. @param {Element} box */
export function textsWithin(box) {
  return [box, ...drawnWithin(box)].filter((each) => drawnChildren(each).some((node) => node instanceof Text && node.data.trim()) && isVisible(each));
}

/** The box that floats an element above the page, unless the field is in it too. @param {Element | null} element @param {Element} field */
export function floatingBox(element, field) {
  const box = closestDrawn(element, (each) => holds(each, field) || /^(absolute|fixed)$/.test(styleOf(each).position));
  return box && !holds(box, field) ? box : null;
}

/** The open lists that are known to be a field's: by ARIA, or by hanging right under it. @param {Element} field */
export function listsOf(field) {
  const stated = ["aria-controls", "aria-owns"].flatMap((name) => [field, ...field.querySelectorAll("input")].flatMap((each) => pointedTo(each, name)));
  if (stated.length) return stated.filter(isVisible);
  const { left, width, bottom } = surfaceOf(field).getBoundingClientRect();
  const below = floatingBox(elementAt(left + Math.min(width / 2, 30), bottom + 16), field);
  const hangs = below && Math.abs(below.getBoundingClientRect().top - bottom) < 16 && (below.querySelector(OPTION_LIKE) || below.children.length > 1);
  const beside = [field.nextElementSibling, ...field.children].filter((each) => each?.matches("ul, [role=listbox], [role=menu]"));
  const inUse = field.ariaExpanded === "true" || holds(field, focusedElement());
  return /** @type {Element[]} */ ([hangs ? below : null, ...(inUse ? beside : [])].filter((each) => each && isVisible(each)));
}

defineOp("forms.hasOpenList", ({ ref }) => listsOf(elementOf(ref)).length > 0);

/** @param {Element} field @returns {Element[]} */
export function optionsOf(field) {
  if (field instanceof HTMLSelectElement) return [...field.options].filter((option) => !option.hidden && option.style.display !== "none");
  if (field instanceof HTMLInputElement && field.list) return [...field.list.options];
  if (field instanceof HTMLInputElement && field.type === "radio" && field.name) {
    return [...rootOf(field).querySelectorAll("input")].filter((each) => each.type === "radio" && each.name === field.name && each.form === field.form);
  }
  const group = field.matches(RADIOS) ? (closestDrawn(field, (each) => each.matches("[role=radiogroup], fieldset")) ?? drawnParent(field)) : field;
  const radios = group ? [...drawnWithin(group)].filter((each) => each.matches(RADIOS) && !isBackingInput(each)) : [];
  if (!kindOf(field) && unmarkedKind(field) === "checkboxes") return fieldsWithin(field);
  if (radios.length && !field.matches("[role=combobox], [aria-expanded]")) return radios;
  const lists = kindOf(field) === "list" ? [field] : listsOf(field);
  if (pickedList && !textsWithin(pickedList).length) rememberShown();
  if (pickedList && !lists.length) lists.push(pickedList);
  const texts = lists.length ? lists.flatMap(textsWithin) : textsWithin(document.body).filter((each) => !shownBeforeOpening.has(each));
  const marked = texts.flatMap((text) => closestDrawn(text, (each) => each.matches(OPTION_ROLES)) ?? []);
  if (marked.length || (!lists.length && field.ariaExpanded === "false")) return [...new Set(marked)];
  // What a field shows as its own value is no option, even where the field holds its list.
  const isOwnValue = (/** @type {Element} */ text) => text === field || (holds(field, text) && !closestDrawn(text, (each) => each !== field && holds(field, each) && each.children.length > 1));
  return [...new Set(texts.filter((text) => !isOwnValue(text) && !text.closest(ANNOUNCEMENTS)).map((text) => optionAround(text, field, lists)))];
}

/** The row of an unmarked list that a piece of text is in. @param {Element} text @param {Element} field @param {Element[]} lists */
function optionAround(text, field, lists) {
  const isList = (/** @type {Element} */ each) => lists.includes(each) || holds(each, field);
  const row = closestDrawn(text, (each) => isList(each) || each.matches(OPTION_LIKE));
  if (row && !isList(row)) return row;
  const block = closestDrawn(text, (each) => isList(each) || styleOf(each).display !== "inline");
  return block && !isList(block) ? block : text;
}

/** @param {Element} text */
export function wasShownBeforeOpening(text) {
  return shownBeforeOpening.has(text);
}

export function rememberShown() {
  whenActionEnds(forgetShown);
  shownBeforeOpening = new Set(textsWithin(document.body));
  pickedList = null;
}

/** @param {Element | null} list */
export function rememberPickedList(list) {
  whenActionEnds(forgetShown);
  pickedList = list;
}

function forgetShown() {
  shownBeforeOpening = new Set();
  pickedList = null;
}
