// Searches that reach into every shadow root that the survey knows.

import { shadowRoots, survey, tellingElements } from "./survey.js";

/** The document and every known shadow root. @returns {(Document | ShadowRoot)[]} */
export function allRoots() {
  survey();
  return [document, ...shadowRoots];
}

/** Every match of plain CSS, in all roots. @param {string} selector */
export function queryAll(selector) {
  return allRoots().flatMap((root) => [...root.querySelectorAll(selector)]);
}

/** As queryAll but in no order, for CSS that only elements with a telling attribute match. @param {string} selector */
export function queryTelling(selector) {
  survey();
  return [...tellingElements].filter((element) => element.isConnected && element.matches(selector));
}

/** Elements by tag name. The browser keeps these lists, so that asking again costs nothing. @param {string} tag */
export function allOfTag(tag) {
  if (allRoots().length > 1) return queryAll(CSS.escape(tag));
  const all = document.getElementsByTagName(tag);
  const list = [];
  for (let i = 0, { length } = all; i < length; i++) list.push(all[i]);
  return list;
}
