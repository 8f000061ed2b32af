// What kind of form field an element is. Views and actions need this too; forms/ operates the fields.

import { LIBRARY } from "../dom/adapters.js";
import { FIELD_ROLES, isEditingHost, roleOf } from "../dom/roles.js";
import { checkedState } from "../dom/values.js";

export const RADIOS = "input[type=radio], [role=radio]";
/** Inputs that the browser draws as parts or as a picker, and that therefore take no text. */
const PRESET_TYPES = /^(date|time|month|week|datetime-local|color|range)$/;

/** How an element is operated, as forms.kind names it, or "" if it is no field. @param {Element} element */
export function kindOf(element) {
  const role = roleOf(element);
  if (element.matches(LIBRARY.editorInput)) return "code";
  if (element.matches(RADIOS) || role === "menuitemradio") return "radio";
  if (checkedState(element) !== undefined) return "toggle";
  if (element instanceof HTMLSelectElement) return "select";
  if (element instanceof HTMLInputElement) {
    if (element.type === "file") return "file";
    return PRESET_TYPES.test(element.type) ? "preset" : FIELD_ROLES.has(role) ? "text" : "";
  }
  if (element instanceof HTMLTextAreaElement) return "text";
  if (role === "slider" || role === "spinbutton") return "stepper";
  if (isEditingHost(element) || (element === document.body && document.designMode === "on")) return "rich";
  if (role === "listbox") return "list";
  if (role === "radiogroup") return "radios";
  if (role === "group" && dateSegments(element).length) return "segments";
  return role === "combobox" ? "dropdown" : "";
}

/** The year, month and day of a date field that is drawn as three parts. @param {Element} group */
export function dateSegments(group) {
  const parts = [...group.querySelectorAll("[role=spinbutton]")];
  const ordered = [/^\d{4,}$/, /^12$/, /^(28|29|30|31)$/].flatMap((most) => parts.filter((part) => most.test(part.ariaValueMax ?? "")));
  return parts.length === 3 && ordered.length === 3 ? ordered : [];
}
