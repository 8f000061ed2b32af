// Finds the elements that a TARGET names.

import { includesText } from "../base/compare.js";
import { OpError } from "../base/errors.js";
import { extension } from "../base/ops.js";
import { invitesPress, isRendered } from "../dom/presence.js";
import { allRoots, queryAll } from "../dom/queries.js";
import { CONTROL_ROLES, CONTROL_SELECTOR, informalRoles, roleOf } from "../dom/roles.js";
import { isShown, surfaceOf } from "../dom/surface.js";
import { textOf } from "../dom/text.js";
import { closestDrawn, drawnParent, elementAt, inDocumentOrder } from "../dom/tree.js";
import { identityOf, looksTheSame } from "../model/identity.js";
import { entriesByElement, entriesByRef, isStill } from "../model/refs.js";
import { rowOf } from "../model/rows.js";
import { bestWorded, innermostWithText, labelsOf, namesOf, saysText } from "./words.js";

export const TEST_ID_ATTRIBUTES = ["data-testid", "data-test-id", "data-test", "data-qa", "data-cy"];

/** @param {Locator} locator @returns {Element[]} */
export function locate({ point, steps = [], text, seen, acting }) {
  if (point) return [elementAt(point.x, point.y)].filter((hit) => hit !== null);
  /** @type {Element[] | undefined} */
  let found;
  for (const step of steps) {
    if (step.engine === "nth") found = [(found ?? []).at(step.number)].filter((each) => each !== undefined);
    else if (step.engine === "visible") found = found?.filter((each) => isShown(each) === Boolean(step.number));
    else found = inDocumentOrder(search(step, found));
  }
  const all = found ?? [];
  const saying = all.filter((element) => !text || saysText(element, text, seen));
  if (!acting) return saying;
  if (text && !saying.length) return all.filter((element) => rowOf(element)?.chunks.some((chunk) => includesText(chunk, text)));
  const pressable = saying.length > 1 && steps.at(-1)?.engine === "text" ? saying.filter((each) => closestDrawn(each, invitesPress) && isShown(each)) : [];
  return pressable.length === 1 ? pressable : saying;
}

/** @param {Step} step @param {Element[]} [scopes] @returns {Element[]} */
export function search(step, scopes) {
  const { engine, value = "", css = [] } = step;
  if (engine === "ref") return [resolveRef(step.number)].filter((element) => element !== null);
  const isPlainCSS = () => allRoots().length === 1 && !css.flat().some((each) => each.extended || each.is || each.selector.includes(":scope"));
  if (step.pattern || step.states || engine === "xpath" || (engine === "css" && !isPlainCSS())) return extension("search").search(step, scopes);
  if (engine === "css") return inScopes(byPlainCSS(value), scopes);
  if (engine === "testid") return inScopes(queryAll(TEST_ID_ATTRIBUTES.map((name) => `[${name}="${CSS.escape(value)}"]`).join()), scopes);
  const { candidates, readTexts } = wordSearchOf(step);
  // The text of a box is in that box.
  const found = inScopes(candidates(), scopes, engine === "text");
  return engine === "role" && !step.named ? found : bestWorded(found, readTexts, step);
}

/** @param {Step} step @returns {{candidates: () => Element[], readTexts: (element: Element) => string[]}} */
export function wordSearchOf({ engine, value = "", role = "" }) {
  switch (engine) {
    case "text":
      return { candidates: () => innermostWithText(value), readTexts: (element) => [textOf(element)] };
    case "label":
      return { candidates: () => queryAll(`${CONTROL_SELECTOR}, [aria-label], [aria-labelledby], output, meter, progress`), readTexts: labelsOf };
    case "role":
      return {
        candidates: () => queryAll(CONTROL_ROLES.has(role) ? `${CONTROL_SELECTOR}, area, [role]` : "*").filter((each) => roleOf(each) === role || informalRoles.get(each) === role),
        readTexts: namesOf,
      };
    default: {
      const names = engine === "testid" ? TEST_ID_ATTRIBUTES : ["placeholder", "aria-placeholder"];
      return { candidates: () => queryAll(`[${names.join("],[")}]`), readTexts: (element) => names.flatMap((name) => element.getAttribute(name) ?? []) };
    }
  }
}

/** @param {Element[]} elements @param {Element[] | undefined} scopes @param {boolean} [orItself] whether a scope is inside itself */
export function inScopes(elements, scopes, orItself) {
  const boxes = new Set(scopes);
  return scopes ? elements.filter((each) => closestDrawn(orItself ? each : drawnParent(each), (box) => boxes.has(box))) : elements;
}

/** @param {string} selector */
function byPlainCSS(selector) {
  try {
    return [...document.querySelectorAll(selector)];
  } catch {
    throw badCSS(selector);
  }
}

/** @param {string} selector */
export function badCSS(selector) {
  return new OpError("bad_target", `${JSON.stringify(selector)} is not valid CSS`, { lasting: true, hint: "to search by words, put text= before them" });
}

/** The element of a ref that a user gave, or null if the ref is not of this document. @param {number} ref */
export function resolveRef(ref) {
  const entry = entriesByRef.get(ref);
  if (!entry) return null;
  const element = entry.element.deref();
  const attached = element?.isConnected && entriesByElement.get(element) === entry;
  // Hidden, an element has neither name nor row to compare; no action is taken on it until it shows again.
  if (attached && (!isRendered(surfaceOf(element)) || isStill(entry, element, identityOf(element)))) return element;
  // What was renamed, and renamed back, is what it was.
  if (element?.isConnected && looksTheSame(entry.identity, identityOf(element))) {
    entriesByElement.set(element, entry);
    return element;
  }
  return extension("explain").staleRef(entry);
}
