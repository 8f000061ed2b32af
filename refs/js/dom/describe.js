// What there is to say about one element.

import { includesText } from "../base/compare.js";
import { clip, hasWords, squeeze, withoutGlyphs, wording } from "../base/strings.js";
import { SubtreeCache } from "./caches.js";
import { drawsInPart } from "./editors.js";
import { GUESS_LIMIT, guessName, untiedLabel } from "./guesses.js";
import { contentName, nameOf } from "./names.js";
import { CONTROL_SELECTOR, FIELD_ROLES, GAUGE_ROLES, informalRoles, isControl, roleOf } from "./roles.js";
import { isSecret } from "./secrets.js";
import { statesOf } from "./states.js";
import { textOf } from "./text.js";
import { placeholderOf, shownValue } from "./values.js";

export const NAME_LIMIT = 100;
const VALUE_LIMIT = 200;
const OPTIONS_SHOWN = 8;

/** About what each control is called: as it was last described, or else its raw text. @type {SubtreeCache<string>} */
export const roughNames = new SubtreeCache();

/** @param {Element} element @param {string} [markupRole] @returns {Control} */
export function describe(element, markupRole = roleOf(element)) {
  const formal = isControl(element, markupRole);
  const role = (!formal && informalRoles.get(element)) || markupRole || element.localName;
  let name = nameOf(element, markupRole);
  if (formal) roughNames.known.set(element, name);
  if (!name && !formal && role !== "scrollable") {
    // The controls inside a clickable row or an open dropdown have names of their own.
    const own = informalRoles.has(element) && textOf(element, NAME_LIMIT, CONTROL_SELECTOR);
    name = own || textOf(element, NAME_LIMIT) || squeeze(contentName(element, { subject: element }));
  }
  /** @type {Control} */
  const control = { role, name: clip(wording(name), NAME_LIMIT) };
  if (!hasWords(name)) {
    control.name = squeeze(withoutGlyphs(control.name));
    control.guess = guessName(element, role, formal) || undefined;
  } else if (FIELD_ROLES.has(role)) {
    const label = untiedLabel(element, name);
    if (label && !includesText(name, label)) control.guess = clip(label, GUESS_LIMIT);
  }
  const states = statesOf(element, role);
  if (FIELD_ROLES.has(role) || GAUGE_ROLES.has(role) || element instanceof HTMLInputElement) describeField(element, control, states);
  if (states.length) control.states = states;
  return control;
}

/** @param {Element} field @param {Control} control @param {string[]} states */
function describeField(field, control, states) {
  const value = isSecret(field) ? "" : shownValue(field, control.role);
  const placeholder = squeeze(placeholderOf(field));
  if (value) control.value = clip(value, VALUE_LIMIT);
  if (value.length > VALUE_LIMIT || drawsInPart(field)) states.push("partial");
  // A placeholder that is the name is printed as one, unless it reads like an example of a value.
  if (placeholder && (placeholder === control.name ? control.guess || /[\d@]/.test(placeholder) : !value)) control.placeholder = clip(placeholder, NAME_LIMIT);
  if (field instanceof HTMLSelectElement) {
    const offered = [...field.options].filter((option) => !option.hidden);
    const { length } = offered;
    control.options = offered.slice(0, length > OPTIONS_SHOWN ? 3 : length).map((option) => clip(option.label, 40));
    if (length > OPTIONS_SHOWN) control.options.push(`… ${length} in all`);
  }
}
