// Searches by what an element says or is called.

import { fold, includesText, normalize } from "../base/compare.js";
import { hasWords, wording } from "../base/strings.js";
import { styleOf } from "../dom/boxes.js";
import { describe } from "../dom/describe.js";
import { guessName, nearbyLabel, untiedLabel } from "../dom/guesses.js";
import { tiedLabels } from "../dom/labels.js";
import { contentName, nameOf, statedName } from "../dom/names.js";
import { allOfTag, allRoots } from "../dom/queries.js";
import { CONTROL_SELECTOR, FIELD_ROLES, informalRoles, isControl, roleOf } from "../dom/roles.js";
import { showsPhrase } from "../dom/seen-text.js";
import { isShown, isStyledInput } from "../dom/surface.js";
import { textOf } from "../dom/text.js";
import { closestDrawn, drawnChildren, drawnParent, withAncestors } from "../dom/tree.js";
import { checkedState } from "../dom/values.js";
import { NEVER_DRAWN } from "../dom/walk.js";

/** @param {Element} element @param {string} text @param {boolean} [seen] whether a person must be able to read it there */
export function saysText(element, text, seen) {
  if (seen && showsPhrase(element, text)) return true;
  const role = roleOf(element);
  // A control is listed by its name, whatever can be seen of that.
  if (includesText(textOf(element), text)) return !seen || (isControl(element, role) && includesText(nameOf(element, role), text));
  return includesText(nameOf(element, role), text);
}

/**
 * Those whose text is the wanted one. Failing any that a person can see, those that contain it, in any letter case.
 * @param {Element[]} candidates @param {(element: Element) => string[]} readTexts @param {Step} step
 */
export function bestWorded(candidates, readTexts, { value = "", exact }) {
  const wanted = normalize(wording(value));
  const texts = new Map(candidates.map((element) => [element, readTexts(element).map((text) => normalize(wording(text)))]));
  /** @param {(text: string) => boolean} test */
  const passing = (test) => candidates.filter((element) => texts.get(element)?.some(test));
  if (exact) {
    // A style sheet may draw the words in another case than the markup has them.
    const same = passing((text) => text === wanted);
    return same.length ? same : passing((text) => fold(text) === fold(wanted)).filter((element) => styleOf(element).textTransform !== "none");
  }
  const whole = passing((text) => fold(text).replace(/\s*[:*]+$/, "") === fold(wanted));
  return whole.some(isShown) ? whole : passing((text) => includesText(text, wanted));
}

/** @param {Element} element */
export function namesOf(element) {
  const role = roleOf(element);
  const name = nameOf(element, role);
  return informalRoles.has(element) || !name ? [name, describe(element, role).name] : [name];
}

/** @param {Element} element */
export function labelsOf(element) {
  const role = roleOf(element);
  const own = tiedLabels(element).map((label) => contentName(label, { subject: element }));
  const texts = [...own, statedName(element, { subject: element })].filter((text) => text.trim());
  // A person reads the text beside a field as its label, whether or not the markup ties them.
  if (texts.some(hasWords) || !(FIELD_ROLES.has(role) || isStyledInput(element) || checkedState(element) !== undefined)) return texts;
  const name = nameOf(element, role);
  // With its mark, a guess never comes before a label that says the same.
  return [...texts, name, name ? untiedLabel(element, name) : nearbyLabel(element), hasWords(name) ? "" : `~${guessName(element, role, true)}`].filter((text) => text && text !== "~");
}

/** The smallest elements that contain a text, each raised to the control that it labels. @param {string} text */
export function innermostWithText(text) {
  /** @param {string} words */
  const condense = (words) => fold(words.replace(/\s+/g, ""));
  const dense = condense(text);
  // In all other elements, textContent is the text that is drawn.
  const irregular = allRoots().length > 1 ? undefined : withAncestors(["input", "textarea", "rt", "rp", ...NEVER_DRAWN].flatMap(allOfTag));
  /** @type {Element[]} */
  const found = [];
  /** Returns the text inside without white space, or null once a match has been found there. @param {Element} element @returns {string | null} */
  const visit = (element) => {
    if (NEVER_DRAWN.has(element.localName) || /^(textarea|rt|rp)$/.test(element.localName)) return "";
    let inside = element instanceof HTMLInputElement && roleOf(element) === "button" ? element.value : "";
    let matchedBelow = false;
    const whole = irregular && !irregular.has(element) ? condense(element.textContent ?? "") : undefined;
    if (whole !== undefined && !(element.firstElementChild && whole.includes(dense))) {
      inside = whole;
    } else {
      for (const child of drawnChildren(element)) {
        const part = child instanceof Element ? visit(child) : child instanceof Text ? child.data : "";
        if (part === null) matchedBelow = true;
        inside += part ?? "\0";
      }
      inside = condense(inside);
    }
    if (inside.includes(dense)) found.push(element);
    else if (!matchedBelow) return inside.length > 4 * dense.length ? `${inside.slice(0, dense.length)}\0${inside.slice(-dense.length)}` : inside;
    return null;
  };
  if (document.body) visit(document.body);
  return found.map(controlCalled);
}

/** The control that an element's text is all the text of, or else the element. @param {Element} element */
export function controlCalled(element) {
  const drawn = element instanceof HTMLSlotElement ? (drawnParent(element) ?? element) : element;
  const control = closestDrawn(drawn, (each) => each.matches(CONTROL_SELECTOR) || informalRoles.has(each));
  return control && textOf(control) === textOf(drawn) ? control : drawn;
}
