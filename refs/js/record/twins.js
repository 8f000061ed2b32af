// Tells whether a selector would match more than one element, without running it: a search by role or text names
// every control on the page, which is too slow to do before each action.

import { squeeze } from "../base/strings.js";
import { roughNames } from "../dom/describe.js";
import { isLabelable } from "../dom/labels.js";
import { nameOf } from "../dom/names.js";
import { allOfTag, queryTelling } from "../dom/queries.js";
import { roleOf } from "../dom/roles.js";
import { quoted } from "../locate/durable.js";
import { namesOf } from "../locate/words.js";
/** @import { Family } from "../locate/durable.js" */

// Up to this many controls are simply read again.
const FEW_CONTROLS = 40;

/** @type {Record<string, string[] | undefined>} */
const TAGS_BY_ROLE = {
  link: ["a", "area"], button: ["button", "input", "summary"], textbox: ["input", "textarea"], combobox: ["input", "select"], listbox: ["select"],
};

/** @param {Element} element */
export function roughName(element) {
  const byText = !element.hasAttribute("aria-labelledby") && !(isLabelable(element) && element.localName !== "button");
  return (byText && squeeze(element.getAttribute("aria-label") || element.textContent)) || nameOf(element, roleOf(element));
}

/** @param {Element} element @param {string} role @param {string} name @returns {Family} */
export function namesakesOf(element, role, name) {
  const stated = queryTelling(`[role~="${role}" i]${role === "textbox" ? ", [contenteditable]" : ""}`);
  const controls = stated.concat(...(TAGS_BY_ROLE[role] ?? ["input"]).map(allOfTag));
  const own = roughName(element);
  const few = controls.length <= FEW_CONTROLS;
  const suspects = controls.filter((other) => {
    let rough = few ? undefined : roughNames.known.get(other);
    if (rough === undefined) roughNames.known.set(other, (rough = roughName(other)));
    return other !== element && (rough === own || rough === name || (few && rough.includes(name)));
  });
  const selector = `role=${role}[name=${quoted(name)}]`;
  return { selector, suspects, matches: (other) => roleOf(other) === role && namesOf(other).includes(name) };
}
