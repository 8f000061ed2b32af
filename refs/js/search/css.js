// CSS through shadow roots, with the pseudo-classes that Go has parsed out of it.

import { includesText } from "../base/compare.js";
import { absenceOf } from "../dom/presence.js";
import { queryAll } from "../dom/queries.js";
import { textOf } from "../dom/text.js";
import { parentOrHost, shadowOf, siblingsOn } from "../dom/tree.js";
import { hasRun, NEVER_DRAWN } from "../dom/walk.js";
import { badCSS, inScopes } from "../locate/locate.js";
import { isSmallestWith, testOf } from "./words.js";

/** @typedef {go.locator.Compound} Compound */

/** @param {Step} step @param {Element[]} [scopes] */
export function byCSS({ value = "", css = [] }, scopes) {
  if (!css.flat().every(isValid)) throw badCSS(value);
  return css.flatMap((chain) => {
    if (!chain.some(({ selector }) => selector.includes(":scope"))) return inScopes(candidatesOf(chain).filter((element) => matchesChain(element, chain)), scopes);
    return (scopes ?? [document.documentElement]).flatMap((scope) => candidatesOf(chain, scope).filter((element) => matchesChain(element, chain, scope)));
  });
}

/** The browser would not get as far as a faulty compound after one that matches nothing. @param {Compound} compound @returns {boolean} */
function isValid({ selector, has = [], not = [] }) {
  return CSS.supports(`selector(${selector})`) && [has, not].flat(3).every(isValid);
}

/** @param {Compound[]} chain @param {Element} [scope] at which the chain starts */
function candidatesOf(chain, scope) {
  if (!scope) return queryAll(chain[chain.length - 1].selector);
  const sideways = chain.some(({ combinator }) => combinator === "+" || combinator === "~");
  return [scope, ...(sideways ? siblingsOn(scope, "nextElementSibling", Infinity) : [])].flatMap((box) => [box, ...descendantsOf(box)]);
}

/** Through shadow roots. @param {Element} box @returns {Element[]} */
function descendantsOf(box) {
  const own = [...box.querySelectorAll("*")];
  const shadowed = [box, ...own].flatMap((host) => [...(shadowOf(host)?.children ?? [])]);
  return [...own, ...shadowed.flatMap((child) => [child, ...descendantsOf(child)])];
}

/** @param {Element} element @param {Compound[]} chain @param {Element} [scope] @returns {boolean} */
function matchesChain(element, chain, scope, index = chain.length - 1) {
  if (!matchesCompound(element, chain[index], scope)) return false;
  if (index === 0) return true;
  const { combinator } = chain[index];
  /** @param {Element} each */
  const step = (each) => (combinator === "+" || combinator === "~" ? each.previousElementSibling : parentOrHost(each));
  for (let other = step(element); other; other = step(other)) {
    if (matchesChain(other, chain, scope, index - 1)) return true;
    if (combinator === "+" || combinator === ">") break;
  }
  return false;
}

/** @param {Element} element @param {Compound} compound @param {Element} [scope] @returns {boolean} */
function matchesCompound(element, { selector, hasText = [], hasExactText = [], texts = [], visible, has = [], is = [], not = [] }, scope) {
  // To matches, :scope is the element itself.
  if ((selector.includes(":scope") && element !== scope) || !element.matches(selector) || (visible && absenceOf(element))) return false;
  if (hasText.length && (NEVER_DRAWN.has(element.localName) || !hasText.every((text) => includesText(textOf(element), text)))) return false;
  /** CSS has :is pass over an alternative that is not valid. @param {Compound[][]} list */
  const isIn = (list) => list.some((chain) => chain.every(isValid) && matchesChain(element, chain, scope));
  return hasExactText.every((text) => hasRun(element, text)) && texts.every((words) => isSmallestWith(element, testOf(words))) &&
    is.every(isIn) && !not.some(isIn) &&
    has.every((list) => list.some((chain) => candidatesOf(chain, element).some((other) => matchesChain(other, chain, element))));
}
