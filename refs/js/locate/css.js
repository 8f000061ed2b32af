// CSS through shadow roots, with the filters that Go has parsed out of it, and XPath.

import { includesText } from "../base/compare.js";
import { OpError } from "../base/errors.js";
import { absenceOf } from "../dom/presence.js";
import { allRoots, queryAll } from "../dom/queries.js";
import { textOf } from "../dom/text.js";
import { parentOrHost } from "../dom/tree.js";
import { hasRun, NEVER_DRAWN } from "../dom/walk.js";

/** @param {Step} step */
export function byCSS({ value = "", css = [] }) {
  try {
    const plain = css.flat().every((compound) => !compound.hasText && !compound.hasExactText && !compound.visible);
    if (plain && allRoots().length === 1) return [...document.querySelectorAll(value)];
    return css.flatMap((chain) => queryAll(chain[chain.length - 1].selector).filter((element) => matchesChain(element, chain, chain.length - 1)));
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    throw new OpError("bad_target", `${JSON.stringify(value)} is not valid CSS`, { lasting: true, hint: "to search by words, put text= before them" });
  }
}

/** @param {Element} element @param {go.locator.Compound[]} chain @param {number} index @returns {boolean} */
function matchesChain(element, chain, index) {
  const { selector, combinator, hasText = [], hasExactText = [], visible } = chain[index];
  if (!element.matches(selector) || (visible && absenceOf(element))) return false;
  if (hasText.length && (NEVER_DRAWN.has(element.localName) || !hasText.every((text) => includesText(textOf(element), text)))) return false;
  if (!hasExactText.every((text) => hasRun(element, text))) return false;
  if (index === 0) return true;
  /** @param {Element} each */
  const step = (each) => (combinator === "+" || combinator === "~" ? each.previousElementSibling : parentOrHost(each));
  for (let other = step(element); other; other = step(other)) {
    if (matchesChain(other, chain, index - 1)) return true;
    if (combinator === "+" || combinator === ">") break;
  }
  return false;
}

/** @param {string} path @param {Node} scope */
export function byXPath(path, scope) {
  try {
    const relative = scope !== document && path.startsWith("/") ? `.${path}` : path;
    // XPath knows no shadow roots, so each one's children are searched as if they were documents.
    const inShadows = scope === document && path.startsWith("//") ? allRoots().slice(1).flatMap((root) => [...root.children]) : [];
    const searches = [{ from: scope, expression: relative }, ...inShadows.map((from) => ({ from, expression: `descendant-or-self::${path.slice(2)}` }))];
    return searches.flatMap(({ from, expression }) => {
      const result = document.evaluate(expression, from, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
      const nodes = Array.from({ length: result.snapshotLength }, (_, i) => result.snapshotItem(i));
      return nodes.flatMap((node) => (node instanceof Element ? node : (node?.parentElement ?? [])));
    });
  } catch {
    throw new OpError("bad_target", `${JSON.stringify(path)} is not an XPath that selects elements`, { lasting: true });
  }
}
