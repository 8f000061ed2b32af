// What a translation leaves of an element: its markup without the words.

import { isVast } from "../dom/tree.js";
import { isGenerated, quoted, steadyClasses } from "../locate/durable.js";

const MARKUP_DEPTH = 8;

/** CSS for all that is built like an element. Of its attributes it takes addresses and identifiers. @param {Element} element */
function buildOf(element) {
  const attributes = element.getAttributeNames().filter((name) => !/^(class|style|tabindex|data-ref)$|^aria-(?!pressed)|:/.test(name)).map((name) => {
    const value = element.getAttribute(name) ?? "";
    const isTyped = element.matches("input, textarea") && value === /** @type {HTMLInputElement} */ (element).value;
    return /^[#/?]\S*$|^[a-z\d_-]+$/.test(value) && !isTyped && !(/^(id|for)$/.test(name) && isGenerated(value)) ? `[${CSS.escape(name)}=${quoted(value)}]` : "";
  });
  return [CSS.escape(element.localName), ...steadyClasses(element)].join(".") + attributes.join("");
}

/** As buildOf, with something inside it. @param {Element} element @param {Element | null | undefined} inner */
function buildWith(element, inner) {
  return buildOf(element) + (inner ? `:has(${buildOf(inner)})` : "");
}

/** Ever narrower CSS: the element with its icon, and then it and each box around it with its last field or link. @param {Element} element */
function* buildsOf(element) {
  yield buildWith(element, element.firstElementChild);
  let css = "";
  for (let box = /** @type {Element | null} */ (element); box && !isVast(box); box = box.parentElement) {
    const inside = box.querySelectorAll("[name], a[href]");
    yield (css = buildWith(box, inside[inside.length - 1]) + (css && `>${css}`));
  }
}

/**
 * A checksum of an element's markup, after a digit that says how much of it was taken.
 * @param {Element} element @param {(css: string, depth: number) => boolean} isEnough
 */
export function markupOf(element, isEnough) {
  let depth = 0;
  for (const css of buildsOf(element)) {
    // Watch and Unwatch may differ only in where their form goes.
    const all = css + element.closest("form")?.getAttribute("action");
    if (isEnough(css, depth)) return `${depth}-${[...all].reduce((sum, character) => (Math.imul(sum, 31) + character.charCodeAt(0)) >>> 0, 0).toString(36)}`;
    if (++depth > MARKUP_DEPTH) break;
  }
  return undefined;
}
