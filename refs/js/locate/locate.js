// Finds the elements that a TARGET names.

import { queryAll } from "../dom/queries.js";
import { CONTROL_ROLES, CONTROL_SELECTOR, informalRoles, roleOf } from "../dom/roles.js";
import { textOf } from "../dom/text.js";
import { closestDrawn, drawnParent, elementAt, inDocumentOrder } from "../dom/tree.js";
import { placeholderOf } from "../dom/values.js";
import { resolveRef } from "../model/stale-refs.js";
import { byCSS, byXPath } from "./css.js";
import { bestWorded, innermostWithText, labelsOf, namesOf, saysText } from "./words.js";

export const TEST_ID_ATTRIBUTES = ["data-testid", "data-test-id", "data-test", "data-qa", "data-cy"];

/** @param {Locator} locator @returns {Element[]} */
export function locate({ point, steps = [], text, seen }) {
  if (point) return [elementAt(point.x, point.y)].filter((hit) => hit !== null);
  /** @type {Element[] | undefined} */
  let found;
  for (const step of steps) {
    if (step.engine === "nth") found = [(found ?? []).at(step.number)].filter((each) => each !== undefined);
    else found = search(step, found);
  }
  return (found ?? []).filter((element) => !text || saysText(element, text, seen));
}

/** @param {Step} step @param {Element[]} [scopes] @returns {Element[]} */
export function search(step, scopes) {
  const { engine, value = "" } = step;
  if (engine === "ref") return [resolveRef(step.number)].filter((element) => element !== null);
  if (engine === "xpath") return inDocumentOrder((scopes ?? [document]).flatMap((scope) => byXPath(value, scope)));
  const scopeSet = new Set(scopes);
  /** @param {Element[]} elements */
  const inScope = (elements) => (scopes ? elements.filter((each) => closestDrawn(drawnParent(each), (box) => scopeSet.has(box))) : elements);
  /** @param {Element[]} candidates @param {(element: Element) => string[]} readTexts */
  const byWords = (candidates, readTexts) => bestWorded(inScope(candidates), readTexts, step);
  switch (engine) {
    case "text":
      return inDocumentOrder(byWords(innermostWithText(value), (element) => [textOf(element)]));
    case "label":
      return inDocumentOrder(byWords(queryAll(`${CONTROL_SELECTOR}, [aria-label], [aria-labelledby], output, meter, progress`), labelsOf));
    case "placeholder":
      return inDocumentOrder(byWords(queryAll("[placeholder], [aria-placeholder]"), (element) => [placeholderOf(element)]));
    case "testid":
      return inDocumentOrder(inScope(queryAll(TEST_ID_ATTRIBUTES.map((name) => `[${name}="${CSS.escape(value)}"]`).join())));
    case "role": {
      const candidates = queryAll(CONTROL_ROLES.has(step.role ?? "") ? `${CONTROL_SELECTOR}, area, [role]` : "*")
        .filter((element) => roleOf(element) === step.role || informalRoles.get(element) === step.role);
      return inDocumentOrder(step.named ? byWords(candidates, namesOf) : inScope(candidates));
    }
    default:
      return inDocumentOrder(inScope(byCSS(step)));
  }
}
