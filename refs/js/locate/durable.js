// What the bundles that write selectors share.

import { AGO_WORDS, LATELY_WORDS } from "../base/lexicon.js";
import { hasPhrase, isPhrase } from "../base/phrases.js";
import { isVisible } from "../dom/presence.js";
import { queryAll } from "../dom/queries.js";
import { surfaceOf } from "../dom/surface.js";

/**
 * The elements that a selector might also match, and the exact test, which is slower.
 * @typedef {{selector: string, suspects: Element[], matches: (other: Element) => boolean}} Family
 */

/** @param {Element} element @param {string} css @param {string} [selector] @returns {Family} */
export function familyByCSS(element, css, selector = css) {
  return { selector, suspects: queryAll(css).filter((other) => other !== element), matches: () => true };
}

/** @param {Family} family @param {(other: Element) => boolean} [inScope] */
export function hasRival({ suspects, matches }, inScope = () => true) {
  return suspects.some((other) => inScope(other) && matches(other) && isVisible(surfaceOf(other)));
}

/** Text as a quoted string of a target. @param {string} text */
export function quoted(text) {
  return `"${text.replace(/["\\]/g, "\\$&")}"`;
}

/** Whether an id or class is missing, or made up by a framework, a bundler or a counter. @param {string | null} token */
export function isGenerated(token) {
  return !token || /\d|[:«»]|^_|^(css|sc|jss|svelte|emotion|radix|headlessui|ng)-|__[\w-]{5}$|(^|[-_])[a-z]*[A-Z][a-z]?[A-Z][a-z]?[A-Z]|[^aeiouy\W_]{6}/.test(token);
}

/** Whether text is likely to differ next time: a time, a count or a token. @param {string} text */
export function isFleeting(text) {
  return /^\d{1,2}\.?$|\d:\d\d|\d{4}-\d\d-\d\d|(?=[\w-]*\d)[\w-]{20}/.test(text) || isPhrase(text, LATELY_WORDS) ||
    (/\p{Nd}/u.test(text) && hasPhrase(text, AGO_WORDS));
}

/** @param {string} text */
export function isQuotable(text) {
  return !isFleeting(text) && !text.endsWith("…");
}

/** Classes that a person chose, and that say nothing of the element's state. @param {Element} element */
export function steadyClasses(element) {
  const passing = /^(is|has|text|bg|border|items|justify|w|h)-|select(ed)|open|hover|focus|visible|show|current|checked|active|disabled|color|size|--/;
  return [...element.classList].filter((name) => !isGenerated(name) && !passing.test(name)).map(CSS.escape);
}
