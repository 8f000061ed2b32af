// The text that a person can read in an element.

import { includesPhrase } from "../base/compare.js";
import { FOR_SCREEN_READERS, UNSEEN } from "./presence.js";
import { roleOf } from "./roles.js";
import { readLine, textOf } from "./text.js";
import { fieldText, shownValue } from "./values.js";

/** With the values of its fields. @param {Element} element */
export function seenText(element) {
  return readLine(element, { heeds: UNSEEN, fields: fieldText });
}

/** The text that a check goes by, with what is there for screen readers. What was typed into a field is not the page's answer.
 * @param {Element} element @param {number} [enough] */
export function shownText(element, enough) {
  return readLine(element, { heeds: UNSEEN & ~FOR_SCREEN_READERS, enough, fields: selectText });
}

/** A closed select shows only its choice. @param {Element} field */
function selectText(field) {
  if (!(field instanceof HTMLSelectElement)) return "";
  return roleOf(field) === "listbox" ? textOf(field) : shownValue(field, "combobox");
}

/** @param {Element} element @param {string} phrase */
export function showsPhrase(element, phrase) {
  return includesPhrase(shownText(element), phrase);
}
