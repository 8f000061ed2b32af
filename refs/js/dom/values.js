// What a field holds.

import { squeeze } from "../base/strings.js";
import { LIBRARY } from "./adapters.js";
import { drawnCode } from "./editors.js";
import { isRendered } from "./presence.js";
import { FIELD_ROLES, GAUGE_ROLES, isEditingHost, roleOf } from "./roles.js";
import { isSecret, masksText } from "./secrets.js";
import { captionOfButton, textOf } from "./text.js";

/** The value that a person sees in a field. @param {Element} field @param {string} role @returns {string} */
export function shownValue(field, role) {
  if (field instanceof HTMLSelectElement) return [...field.selectedOptions].map((option) => option.label).join(", ");
  if (field.matches(LIBRARY.editorInput)) return drawnCode(field);
  if (field instanceof HTMLTextAreaElement) return field.value;
  if (field instanceof HTMLInputElement) {
    if (field.type === "file") return [...(field.files ?? [])].map((file) => file.name).join(", ");
    return FIELD_ROLES.has(role) ? field.value : "";
  }
  if (isEditingHost(field)) return /** @type {HTMLElement} */ (field).innerText.replace(/\n+$/, "");
  const stated = field.getAttribute("aria-valuetext") ?? field.getAttribute("aria-valuenow");
  if (GAUGE_ROLES.has(role)) return stated ?? field.getAttribute("value") ?? "";
  if (stated !== null || role === "listbox") return stated ?? "";
  // An open dropdown holds its options, which are not its value.
  const lists = [...field.querySelectorAll("[role=listbox], [role=menu]")].filter(isRendered);
  return squeeze(lists.reduce((text, list) => text.replace(textOf(list), ""), textOf(field)));
}

/** @param {Element} element @returns {boolean | undefined} */
export function checkedState(element) {
  if (element instanceof HTMLInputElement && (element.type === "checkbox" || element.type === "radio")) return element.checked;
  const stated = element.getAttribute("aria-checked") ?? element.getAttribute("aria-pressed");
  if (stated !== null) return stated === "true";
  return /(checkbox|radio|switch)$/.test(roleOf(element)) ? false : undefined;
}

/** @param {Element} element */
export function placeholderOf(element) {
  return element.getAttribute("placeholder") ?? element.getAttribute("aria-placeholder") ?? "";
}

/** The text drawn in a form field; never a secret. @param {Element} field @param {CSSStyleDeclaration} style */
export function fieldText(field, style) {
  if (isSecret(field) || masksText(style)) return "";
  return captionOfButton(field) ?? shownValue(field, roleOf(field) || "textbox");
}
