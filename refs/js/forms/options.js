// What a field's options say, and what the field shows as chosen.

import { whenActionEnds } from "../act/action.js";
import { takeFocus } from "../act/keys.js";
import { nextFrame } from "../act/turns.js";
import { OpError } from "../base/errors.js";
import { defineOp } from "../base/ops.js";
import { hasWords, squeeze } from "../base/strings.js";
import { LIBRARY } from "../dom/adapters.js";
import { styleOf } from "../dom/boxes.js";
import { changes } from "../dom/changes.js";
import { drawnWithin } from "../dom/descendants.js";
import { nearbyLabel } from "../dom/guesses.js";
import { isMarkedAs, looksDisabled } from "../dom/hints.js";
import { nameOf } from "../dom/names.js";
import { destinationOf, roleOf } from "../dom/roles.js";
import { isStyledInput, surfaceOf } from "../dom/surface.js";
import { textOf } from "../dom/text.js";
import { closestDrawn, drawnParent, focusedElement, holds, pointedTo } from "../dom/tree.js";
import { checkedState } from "../dom/values.js";
import { kindOf, RADIOS } from "../model/fields.js";
import { elementOf, withRef } from "../model/refs.js";
import { noteWhetherLasting } from "./commit.js";
import { announceChange } from "./fill.js";
import { fieldsWithin, isBackingInput, isReadOnly } from "./find.js";
import { fieldNow } from "./held.js";
import { ANNOUNCEMENTS, floatingBox, listsOf, optionsOf, rememberPickedList, rememberShown, textsWithin } from "./lists.js";
import { rememberSurroundings } from "./tags.js";
import { heldText } from "./value.js";

/** What stood around a dropdown before it was opened. @type {WeakMap<Element, string>} */
let textsAtFirst = new WeakMap();
/** The fields that said at the last look that their list is open. @type {WeakSet<Element>} */
const expanded = new WeakSet();
const LONGEST_FADE = 1000;
/** The options last reported, until Go says which it wants. @type {Element[]} */
let offeredOptions = [];

/** @param {Element} option @returns {Partial<go.forms.Option>} */
function optionFacts(option) {
  // An icon that is hidden from screen readers is no part of a name.
  const plain = option.firstElementChild ? textOf(option, Infinity, "[aria-hidden=true]") : "";
  if (option instanceof HTMLOptionElement) {
    const whole = squeeze(option.label || option.value);
    const label = (!option.hasAttribute("label") && plain) || whole;
    return { label, aliases: aliasesOf(label, [titleOf(option), whole]), value: option.value, disabled: option.matches(":disabled"), checked: option.selected };
  }
  const label = option.matches(`${RADIOS}, input`) ? nameOf(option, "radio") || nearbyLabel(option) : textOf(option);
  const firstLine = option instanceof HTMLElement ? (option.innerText.split("\n").find(hasWords) ?? "") : "";
  const isItem = option.matches("[role=menuitem], a, button") && !option.matches("[role=option], [aria-checked], [aria-selected]");
  return {
    label,
    aliases: aliasesOf(label, [firstLine, option.ariaLabel, plain]),
    value: option.getAttribute("data-value") ?? option.getAttribute("value") ?? "",
    blank: (option.getAttribute("data-value") ?? option.getAttribute("value")) === "",
    disabled: looksDisabled(option),
    checked: checkedState(option) ?? (isMarkedAs(option, "checked") || option.querySelector(":checked, [aria-checked=true]") !== null),
    selected: option.ariaSelected === "true",
    command: isItem || (!option.hasAttribute("role") && option.querySelector("a[href]") !== null),
    link: Boolean(destinationOf(option.querySelector("a[href]") ?? option)),
    opens: isItem && option.matches("[aria-haspopup]:not([aria-haspopup=false], [aria-haspopup=dialog]), [aria-expanded]"),
  };
}

/** @param {string} label @param {(string | null)[]} others */
function aliasesOf(label, others) {
  return [...new Set(others.map(squeeze))].filter((alias) => alias && alias !== label);
}

/** The first of several texts in an option that is not laid out, as a name above its description. @param {Element} option */
function titleOf(option) {
  const texts = [...option.querySelectorAll("*")].filter((each) => !each.firstElementChild && hasWords(each.textContent ?? "") && !each.closest("[aria-hidden=true]"));
  const isAllInParts = squeeze(texts.map((each) => each.textContent).join("")).replaceAll(" ", "") === textOf(option, Infinity, "[aria-hidden=true]").replaceAll(" ", "");
  return texts.length > 1 && isAllInParts ? texts[0].textContent : "";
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

/** @param {Element} element @param {DOMRect} box */
function overlaps(element, box) {
  const { top, right, bottom, left } = element.getBoundingClientRect();
  return top < box.bottom && bottom > box.top && left < box.right && right > box.left;
}

/** Whether a text over a field only prompts, or decorates. @param {Element} text */
function isPlaceholder(text) {
  return !hasWords(textOf(text)) || text.matches("[aria-hidden=true] *, [aria-hidden=true], button, button *") || [text, text.parentElement].some((each) => isMarkedAs(each, "placeholder"));
}

/** The box in which typing narrows a dropdown's list. @param {Element} field */
function filterOf(field) {
  const focused = focusedElement();
  const inside = [field, ...listsOf(field)].flatMap((box) => [box, ...drawnWithin(box)]);
  const popped = focused && floatingBox(focused, field) ? [focused] : [];
  return [...inside, ...popped].find((each) => /^(text|rich)$/.test(kindOf(each)) && !isReadOnly(each) && !isBackingInput(each));
}

/** A list is still drawn for a moment after its field has said that it is closed. @param {Element | undefined} field */
async function listHasFaded(field) {
  if (!field) return;
  if (field.ariaExpanded === "true") expanded.add(field);
  if (field.ariaExpanded !== "false" || !expanded.delete(field)) return;
  for (const until = performance.now() + LONGEST_FADE; performance.now() < until && listsOf(field).some((list) => textsWithin(list).length);) await nextFrame();
}

defineOp("forms.beforeOpening", ({ ref }) => {
  const field = elementOf(ref);
  rememberShown();
  noteWhetherLasting(field, focusedElement());
  rememberSurroundings(ref, field);
  textsAtFirst = new WeakMap(textsWithin(widgetAround(field)).map((text) => [text, textOf(text)]));
});

// Reports a field's options, and what it shows as chosen.
defineOp("forms.options", async ({ ref }) => {
  await listHasFaded(fieldNow(ref));
  const field = fieldNow(ref);
  if (!field?.isConnected) return { gone: true };
  offeredOptions = optionsOf(field);
  whenActionEnds(() => (offeredOptions = []));
  const options = offeredOptions.map(optionFacts);
  if (field instanceof HTMLSelectElement) return { options, multiple: field.multiple, url: location.href };
  const widget = widgetAround(field);
  const offered = new Set([...offeredOptions, ...listsOf(field)]);
  const shown = textsWithin(widget).filter((text) => !closestDrawn(text, (each) => offered.has(each) || (each !== widget && !holds(each, field) && each.matches(`${ANNOUNCEMENTS}, label, legend`))));
  const filter = filterOf(field);
  const backing = [...widget.querySelectorAll("select")].find(isBackingInput);
  const statesMultiple = closestDrawn(offeredOptions[0] ?? field, (each) => each.ariaMultiSelectable === "true" && !/grid/.test(roleOf(each))) !== null;
  const multiple = statesMultiple || Boolean(backing?.multiple) || widget.matches(LIBRARY.multiple) || widget.querySelector(LIBRARY.multiple) !== null;
  const backed = [...backing?.selectedOptions ?? []].map((option) => squeeze(option.label));
  // Many lists call the highlighted option selected.
  /** @type {Element[]} */
  const highlighted = [field, filter ?? field].flatMap((each) => pointedTo(each, "aria-activedescendant"));
  options.forEach((option, i) => {
    if (backing) option.selected = backed.includes(option.label ?? "");
    else if (multiple && !statesMultiple && highlighted.includes(offeredOptions[i])) option.selected = false;
  });
  const line = surfaceOf(field).getBoundingClientRect();
  /** Text that always stood above or below a field, or beside a button, says nothing about its value. @param {Element} text */
  const tells = (text) => {
    const { top, bottom } = text.getBoundingClientRect();
    const inLine = /^(button|menuitem|link)$/.test(roleOf(field)) ? holds(field, text) : top < line.bottom && bottom > line.top;
    return multiple || inLine || textsAtFirst.get(text) !== textOf(text);
  };
  return {
    options,
    multiple,
    open: field.ariaExpanded === "true" || (field.ariaExpanded !== "false" && options.length > 0) || listsOf(field).some((list) => textsWithin(list).length),
    filter: filter && withRef(filter),
    own: field.matches("input, textarea") ? heldText(field) : squeeze(shown.filter((text) => holds(field, text)).map((text) => textOf(text)).join(" ")),
    shown: [...shown.filter((text) => !(filter && holds(filter, text)) && tells(text)).map((text) => textOf(text)), ...backed],
    tags: shown.filter((text) => text.closest(LIBRARY.multiple) && !(filter && holds(filter, text))).map((text) => textOf(text)),
    overlaid: shown.filter((text) => (text.closest(LIBRARY.multiple) || overlaps(text, line)) && !isPlaceholder(text)).map((text) => textOf(text)),
    carried: [...widget.querySelectorAll("input")].filter((input) => input !== filter && !isStyledInput(input)).map((input) => input.value),
    backing: [...widget.querySelectorAll("input[type=hidden], input[aria-hidden=true], select")].filter(isBackingInput).map((each) => /** @type {HTMLInputElement} */ (each).value),
    url: location.href,
    changes: changes.count,
  };
});

// Describes one of the options last reported.
defineOp("forms.option", ({ ref, index }) => {
  const option = offeredOptions[index];
  if (!option?.isConnected) throw new OpError("detached", "the option has left the page");
  const list = closestDrawn(drawnParent(option), (box) => offeredOptions.every((each) => holds(box, each)));
  rememberPickedList(list && !holds(list, fieldNow(ref) ?? null) ? list : null);
  return withRef(option);
});

// Scrolls a list that draws only the options in view. Says whether it moved.
defineOp("forms.scrollOptions", ({ ref, toStart }) => {
  const field = elementOf(ref);
  const box = closestDrawn(offeredOptions.at(-1) ?? null, (each) => each.scrollHeight > 1.5 * each.clientHeight && styleOf(each).overflowY !== "visible" &&
    each !== offeredOptions.at(-1));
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
