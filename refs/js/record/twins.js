// Tells whether a selector would match more than one element, without running it: a search by role or text names
// every control on the page, which is too slow to do before each action.

import { squeeze } from "../base/strings.js";
import { roughNames } from "../dom/describe.js";
import { isLabelable } from "../dom/labels.js";
import { nameOf } from "../dom/names.js";
import { isVisible } from "../dom/presence.js";
import { allOfTag, queryAll, queryTelling } from "../dom/queries.js";
import { roleOf } from "../dom/roles.js";
import { surfaceOf } from "../dom/surface.js";
import { shadowRoots } from "../dom/survey.js";
import { closestDrawn } from "../dom/tree.js";
import { hasRun } from "../dom/walk.js";
import { namesOf } from "../locate/words.js";

// Up to this many controls are simply read again.
const FEW_CONTROLS = 40;

/** @type {Record<string, string[] | undefined>} */
const TAGS_BY_ROLE = {
  link: ["a", "area"], button: ["button", "input", "summary"], textbox: ["input", "textarea"], combobox: ["input", "select"], listbox: ["select"],
};

/**
 * The elements that a selector might also match, and the exact test, which is slower.
 * @typedef {{selector: string, suspects: Element[], matches: (other: Element) => boolean}} Family
 */

/** @param {Element} element */
export function roughName(element) {
  const byText = !element.hasAttribute("aria-labelledby") && !(isLabelable(element) && element.localName !== "button");
  return (byText && squeeze(element.getAttribute("aria-label") || element.textContent)) || nameOf(element, roleOf(element));
}

/** @param {Element} element @param {string} role @param {string} name @returns {Family} */
export function namesakesOf(element, role, name) {
  const stated = queryTelling(`[role="${role}"]${role === "textbox" ? ", [contenteditable]" : ""}`);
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

/** @param {Element} element @param {string} css @param {string} [selector] @returns {Family} */
export function familyByCSS(element, css, selector = css) {
  return { selector, suspects: queryAll(css).filter((other) => other !== element), matches: () => true };
}

/** @param {Family} family @param {(other: Element) => boolean} [inScope] */
export function hasRival({ suspects, matches }, inScope = () => true) {
  return suspects.some((other) => inScope(other) && matches(other) && isVisible(surfaceOf(other)));
}

/**
 * Whether another member of a family is in a box like this one: of the same CSS, and with the same texts.
 * @param {Family} family @param {Element} box @param {string} css @param {string[]} texts
 */
export function hasRivalInBox(family, box, css, texts) {
  /** Many suspects share a large box, whose text must be read only once. @type {Map<Element, boolean>} */
  const judged = new Map([[box, true]]);
  /** @param {Element} each */
  const isLikeBox = (each) => {
    if (!each.matches(css)) return false;
    if (!judged.has(each)) judged.set(each, texts.every((text) => mayHoldText(each, text) && hasRun(each, text)));
    return judged.get(each);
  };
  // In a long list, one look at all its text rules out the other rows.
  const list = box.parentElement;
  const alone = list && family.suspects.length > FEW_CONTROLS && !shadowRoots.size && !list.closest(css) &&
    countOf(texts[0], list) === countOf(texts[0], box);
  return hasRival(family, (other) => (alone && list.contains(other) ? box.contains(other) : closestDrawn(other, isLikeBox) !== null));
}

/** A quick test that needs no styles. @param {Element} element @param {string} text */
function mayHoldText(element, text) {
  return shadowRoots.size > 0 || countOf(text, element) > 0;
}

/** @param {string} text @param {Element} element */
export function countOf(text, element) {
  const pattern = new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replaceAll(" ", "\\s+"), "gi");
  return element.textContent?.match(pattern)?.length ?? 0;
}

/** Text as a quoted string of a target. @param {string} text */
export function quoted(text) {
  return `"${text.replace(/["\\]/g, "\\$&")}"`;
}
