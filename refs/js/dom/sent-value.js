// The value that a field would send, where that differs from the one that it shows.

import { FIELD_ROLES, GAUGE_ROLES, roleOf } from "./roles.js";
import { shownValue } from "./values.js";

/** @param {Element} element @returns {string | undefined} */
export function valueOf(element) {
  if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map((option) => option.value).join(",");
  if (element instanceof HTMLInputElement && element.type !== "file") return element.value;
  const role = roleOf(element);
  return FIELD_ROLES.has(role) || GAUGE_ROLES.has(role) || element instanceof HTMLInputElement ? shownValue(element, role) : undefined;
}
