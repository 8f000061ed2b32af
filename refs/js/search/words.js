// Searches by regular expression, and by a role's states.

import { includesText, normalize } from "../base/compare.js";
import { OpError } from "../base/errors.js";
import { childElements } from "../dom/descendants.js";
import { isDisabled, roleOf } from "../dom/roles.js";
import { statesOf } from "../dom/states.js";
import { textOf } from "../dom/text.js";
import { NEVER_DRAWN } from "../dom/walk.js";

/** @param {Step} step @returns {(text: string) => boolean} */
export function testOf({ value = "", exact, pattern }) {
  if (!pattern) return exact ? (text) => normalize(text) === normalize(value) : (text) => includesText(text, value);
  try {
    const expression = new RegExp(pattern.source, pattern.flags.replace(/[gy]/g, ""));
    return (text) => expression.test(text) || expression.test(normalize(text));
  } catch (error) {
    throw new OpError("bad_target", `${/** @type {Error} */ (error).message}`, { lasting: true, hint: 'to search for the slashes themselves, quote them: text="/a/"' });
  }
}

/** @param {Element} element @param {(text: string) => boolean} test */
export function isSmallestWith(element, test) {
  /** @param {Element} each */
  const passes = (each) => !NEVER_DRAWN.has(each.localName) && !each.closest("head") && test(textOf(each));
  return passes(element) && !childElements(element).some(passes);
}

/** @param {Element} element @param {Record<string, string>} wanted */
export function hasStates(element, wanted) {
  const states = statesOf(element, roleOf(element));
  return Object.entries(wanted).every(([name, value]) => {
    if (name === "level") return (element.ariaLevel ?? /^h(\d)$/.exec(element.localName)?.[1]) === value;
    if (name === "disabled") return String(isDisabled(element)) === value;
    if (name === "expanded") return states.includes(value === "true" ? "expanded" : "collapsed");
    const holds = states.includes(name) || (name === "selected" && element.matches("option:checked"));
    return value === (name !== "selected" && states.includes("mixed") ? "mixed" : String(holds));
  });
}
