// The words for an element's state.

import { scrollStates } from "./scrolling.js";
import { isSecret } from "./secrets.js";

/** The word for each value of an ARIA attribute that is worth a word. @type {Map<string, Record<string, string>>} */
const ARIA_STATES = new Map(/** @type {[string, Record<string, string>][]} */ ([
  ["aria-checked", { true: "checked", mixed: "mixed" }],
  ["aria-selected", { true: "selected" }],
  ["aria-pressed", { true: "pressed", mixed: "mixed" }],
  ["aria-expanded", { true: "expanded", false: "collapsed" }],
  ["aria-current", { true: "current", page: "current", step: "current", date: "current", location: "current" }],
  ["aria-disabled", { true: "disabled" }],
  ["aria-readonly", { true: "readonly" }],
  ["aria-required", { true: "required" }],
  ["aria-invalid", { true: "invalid" }],
  ["draggable", { true: "draggable" }],
]));

/** @param {Element} element @param {string} role */
export function statesOf(element, role) {
  const states = element.localName === "a" ? [] : nativeStates(element);
  for (const name of element.getAttributeNames()) {
    const state = ARIA_STATES.get(name)?.[element.getAttribute(name) ?? ""];
    if (typeof state === "string" && state !== role && !states.includes(state)) states.push(state);
  }
  const order = (role === "button" || role === "link" || role === "columnheader") && element.closest("[aria-sort]")?.getAttribute("aria-sort");
  if (order === "ascending" || order === "descending") states.push(order);
  if (role === "scrollable") states.push(...scrollStates(element));
  return states;
}

/** @param {Element} element */
function nativeStates(element) {
  const states = [];
  if (element instanceof HTMLInputElement) {
    if (isSecret(element)) states.push(element.type === "password" ? "password" : "secret", ...(element.value ? ["filled"] : []));
    else if (/^(date|time|month|week|datetime-local|color|file)$/.test(element.type)) states.push(element.type);
    if (element.type === "checkbox" && element.indeterminate) states.push("mixed");
    else if (element.checked) states.push("checked");
  }
  if (element.localName === "summary") states.push(element.parentElement?.hasAttribute("open") ? "expanded" : "collapsed");
  if (element.matches(":disabled")) states.push("disabled");
  if (element.matches("input, select, textarea")) {
    states.push(...["readonly", "required", "multiple"].filter((name) => element.hasAttribute(name)));
    if (element.matches(":user-invalid")) states.push("invalid");
  }
  return states;
}
