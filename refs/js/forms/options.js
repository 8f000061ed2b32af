// The options of a select, a radio group, a list or a dropdown.

import { whenActionEnds } from "../act/action.js";
import { takeFocus } from "../act/keys.js";
import { OpError } from "../base/errors.js";
import { defineOp } from "../base/ops.js";
import { squeeze } from "../base/strings.js";
import { LIBRARY } from "../dom/adapters.js";
import { styleOf } from "../dom/boxes.js";
import { nearbyLabel } from "../dom/guesses.js";
import { isMarkedAs, looksDisabled } from "../dom/hints.js";
import { nameOf } from "../dom/names.js";
import { isVisible } from "../dom/presence.js";
import { roleOf } from "../dom/roles.js";
import { isStyledInput, surfaceOf } from "../dom/surface.js";
import { textOf } from "../dom/text.js";
import { closestDrawn, drawnChildren, drawnParent, drawnWithin, elementAt, focusedElement, holds, pointedTo, rootOf } from "../dom/tree.js";
import { checkedState } from "../dom/values.js";
import { kindOf, RADIOS } from "../model/fields.js";
import { elementOf, withRef } from "../model/refs.js";
import { isReadOnly } from "./fields.js";
import { announceChange } from "./fill.js";
import { fieldsWithin, isBackingInput } from "./find.js";
import { fieldNow } from "./held.js";

const OPTION_ROLES = "[role=option], [role=menuitem], [role=menuitemradio], [role=menuitemcheckbox], [role=treeitem]";
const OPTION_LIKE = `li, label, a, button, [data-value], .option, ${LIBRARY.option}`;
const ANNOUNCEMENTS = "[aria-live], [role=status], [role=alert], [role=log], [role=tooltip]";

/** The text that showed before a dropdown was opened. What shows beside it afterwards is the list. @type {Set<Element>} */
let shownBeforeOpening = new Set();
/** What stood around the dropdown then. @type {WeakMap<Element, string>} */
let textsAtFirst = new WeakMap();
/** The options last reported, until Go says which it wants. @type {Element[]} */
let offeredOptions = [];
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
function listsOf(field) {
  const stated = ["aria-controls", "aria-owns"].flatMap((name) => [field, ...field.querySelectorAll("input")].flatMap((each) => pointedTo(each, name)));
  if (stated.length) return stated.filter(isVisible);
  const { left, width, bottom } = surfaceOf(field).getBoundingClientRect();
  const below = floatingBox(elementAt(left + Math.min(width / 2, 30), bottom + 16), field);
  const hangs = below && Math.abs(below.getBoundingClientRect().top - bottom) < 16 && (below.querySelector(OPTION_LIKE) || below.children.length > 1);
  const beside = [field.nextElementSibling, ...field.children].filter((each) => each?.matches("ul, [role=listbox], [role=menu]"));
  const inUse = field.ariaExpanded === "true" || holds(field, focusedElement());
  return /** @type {Element[]} */ ([hangs ? below : null, ...(inUse ? beside : [])].filter((each) => each && isVisible(each)));
}

/** @param {Element} field @returns {Element[]} */
function optionsOf(field) {
  if (field instanceof HTMLSelectElement) return [...field.options].filter((option) => !option.hidden && option.style.display !== "none");
  if (field instanceof HTMLInputElement && field.list) return [...field.list.options];
  if (field instanceof HTMLInputElement && field.type === "radio" && field.name) {
    return [...rootOf(field).querySelectorAll("input")].filter((each) => each.type === "radio" && each.name === field.name && each.form === field.form);
  }
  const group = field.matches(RADIOS) ? (closestDrawn(field, (each) => each.matches("[role=radiogroup], fieldset")) ?? drawnParent(field)) : field;
  const radios = group ? [...drawnWithin(group)].filter((each) => each.matches(RADIOS) && !isBackingInput(each)) : [];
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

/** @param {Element} option */
function optionFacts(option) {
  if (option instanceof HTMLOptionElement) {
    return { label: squeeze(option.label || option.value), value: option.value, disabled: option.matches(":disabled"), checked: option.selected };
  }
  const label = option.matches(RADIOS) ? nameOf(option, "radio") || nearbyLabel(option) : textOf(option);
  const firstLine = option instanceof HTMLElement ? option.innerText.trim().split("\n")[0] : "";
  return {
    label,
    aliases: [squeeze(firstLine), squeeze(option.ariaLabel)].filter((alias) => alias && alias !== label),
    value: option.getAttribute("data-value") ?? option.getAttribute("value") ?? "",
    disabled: looksDisabled(option),
    checked: checkedState(option) ?? (isMarkedAs(option, "checked") || option.querySelector(":checked, [aria-checked=true]") !== null),
    selected: option.ariaSelected === "true",
    command: option.matches("[role=menuitem], a[href]:not([role=option])"),
  };
}

/** The largest box around a field that holds no other: where a widget draws its chosen options. @param {Element} field */
function widgetAround(field) {
  let widget = field;
  for (let level = 0, box = drawnParent(field); box && level < 3 && !box.matches("form, main, body"); level++, box = drawnParent(box)) {
    if (fieldsWithin(box).some((other) => !holds(other, field) && !holds(field, other) && !floatingBox(other, field))) break;
    widget = box;
  }
  return widget;
}

/** The box in which typing narrows a dropdown's list. @param {Element} field */
function filterOf(field) {
  const focused = focusedElement();
  const inside = [field, ...listsOf(field)].flatMap((box) => [box, ...drawnWithin(box)]);
  const popped = focused && floatingBox(focused, field) ? [focused] : [];
  return [...inside, ...popped].find((each) => /^(text|rich)$/.test(kindOf(each)) && !isReadOnly(each) && !isBackingInput(each));
}

/** @param {Element} text */
export function wasShownBeforeOpening(text) {
  return shownBeforeOpening.has(text);
}

function rememberShown() {
  whenActionEnds(forgetOptions);
  shownBeforeOpening = new Set(textsWithin(document.body));
  pickedList = null;
}

defineOp("forms.beforeOpening", ({ ref }) => {
  rememberShown();
  textsAtFirst = new WeakMap(textsWithin(widgetAround(elementOf(ref))).map((text) => [text, textOf(text)]));
});

function forgetOptions() {
  shownBeforeOpening = new Set();
  offeredOptions = [];
  pickedList = null;
}

// Reports a field's options, and what it shows as chosen.
defineOp("forms.options", ({ ref }) => {
  const field = fieldNow(ref);
  if (!field?.isConnected) return { gone: true };
  offeredOptions = optionsOf(field);
  whenActionEnds(forgetOptions);
  const options = offeredOptions.map(optionFacts);
  if (field instanceof HTMLSelectElement) return { options, multiple: field.multiple };
  const widget = widgetAround(field);
  const offered = new Set([...offeredOptions, ...listsOf(field)]);
  const shown = textsWithin(widget).filter((text) => !closestDrawn(text, (each) => offered.has(each) || each.matches(`${ANNOUNCEMENTS}, label, legend`)));
  const filter = filterOf(field);
  const multiple = widget.matches(LIBRARY.multiple) || widget.querySelector(LIBRARY.multiple) !== null ||
    closestDrawn(offeredOptions[0] ?? field, (each) => each.ariaMultiSelectable === "true") !== null;
  const line = surfaceOf(field).getBoundingClientRect();
  /** Text that always stood above or below a field, or beside a button, says nothing about its value. @param {Element} text */
  const tells = (text) => {
    const { top, bottom } = text.getBoundingClientRect();
    const inLine = roleOf(field) === "button" ? holds(field, text) : top < line.bottom && bottom > line.top;
    return multiple || inLine || textsAtFirst.get(text) !== textOf(text);
  };
  return {
    options,
    multiple,
    open: field.ariaExpanded === "true" || (field.ariaExpanded !== "false" && options.length > 0) || listsOf(field).some((list) => textsWithin(list).length),
    filter: filter && withRef(filter),
    own: "value" in field && field.localName !== "button" ? String(field.value ?? "") : squeeze(shown.filter((text) => holds(field, text)).map((text) => textOf(text)).join(" ")),
    shown: shown.filter(tells).map((text) => textOf(text)),
    carried: [...widget.querySelectorAll("input")].filter((input) => input !== filter && !isStyledInput(input)).map((input) => input.value),
    url: location.href,
  };
});

// Describes one of the options last reported.
defineOp("forms.option", ({ ref, index }) => {
  const option = offeredOptions[index];
  if (!option?.isConnected) throw new OpError("detached", "the option has left the page");
  const list = closestDrawn(drawnParent(option), (box) => offeredOptions.every((each) => holds(box, each)));
  pickedList = list && !holds(list, fieldNow(ref) ?? null) ? list : null;
  return withRef(option);
});

// Scrolls a list that draws only the options in view. Says whether it moved.
defineOp("forms.scrollOptions", ({ ref, toStart }) => {
  const field = elementOf(ref);
  const box = closestDrawn(offeredOptions.at(-1) ?? null, (each) => each.scrollHeight > each.clientHeight + 1 && /auto|scroll/.test(styleOf(each).overflowY));
  if (!box || (box !== field && holds(box, field))) return false;
  const drawn = offeredOptions.reduce((sum, option) => sum + option.getBoundingClientRect().height, 0);
  const from = box.scrollTop;
  if (drawn < 0.7 * box.scrollHeight) box.scrollTo({ top: toStart ? 0 : from + box.clientHeight, behavior: "instant" });
  return box.scrollTop !== from;
});

// Chooses among the options last reported, whose list the browser draws outside the page.
defineOp("forms.chooseNative", ({ ref, indexes }) => {
  const select = /** @type {HTMLSelectElement} */ (elementOf(ref));
  const chosen = new Set(indexes.map((index) => offeredOptions[index]));
  takeFocus(select);
  if ([...select.options].every((option) => option.selected === chosen.has(option))) return;
  for (const option of select.options) option.selected = chosen.has(option);
  announceChange(select);
});
