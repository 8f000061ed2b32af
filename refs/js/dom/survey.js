// Keeps up with the page's shadow roots, frames and telling elements, by looking only at what was added.

import { followChanges, observeRoot } from "./changes.js";
import { isSecret } from "./secrets.js";
import { closedRoots, shadowOf } from "./tree.js";

const SURVEY_BACKLOG_LIMIT = 500;

/** Attributes that say what an element is. Each step looks for some, and must not search the whole page for them. */
const TELLING_ATTRIBUTES = ["role", "aria-label", "aria-labelledby", "aria-modal", "contenteditable", "tabindex", "draggable", "inert", "hidden", "aria-sort"];
const TELLING_SELECTOR = TELLING_ATTRIBUTES.map((name) => `[${name}]`).join();

/** The elements that have such an attribute, or once had. @type {Set<Element>} */
export const tellingElements = new Set();
/** @type {Set<ShadowRoot>} */
export const shadowRoots = new Set();
/** @type {Set<HTMLIFrameElement>} */
export const frameOwners = new Set();
/** Elements that may have a closed root, or get an open one later. @type {Set<Element>} */
export const possibleHosts = new Set();
/** The roots with content whose listeners Go has not listed yet. The document stands for any. @type {Set<Node>} */
export const unheardRoots = new Set([document]);
/** Subtrees not looked at yet; null stands for the whole page. @type {WeakRef<Element>[] | null} */
let unsurveyed = null;

const HELD = /** @type {Set<Node>[]} */ ([tellingElements, shadowRoots, frameOwners, possibleHosts, unheardRoots]);

followChanges({
  changed(node, attribute) {
    if (attribute && TELLING_ATTRIBUTES.includes(attribute) && node.isConnected) tellingElements.add(/** @type {Element} */ (node));
  },
  added(element) {
    unheardRoots.add(document);
    if (shadowRoots.size && element.isConnected) unheardRoots.add(element.getRootNode());
    if (unsurveyed && unsurveyed.push(new WeakRef(element)) > SURVEY_BACKLOG_LIMIT) unsurveyed = null;
  },
  sweep: () => HELD.forEach(dropRemoved),
  reset() {
    for (const set of HELD) set.clear();
    surveyEverythingAgain();
    unheardRoots.add(document);
  },
});

/** @param {Set<Node>} nodes */
function dropRemoved(nodes) {
  for (const node of nodes) if (!node.isConnected) nodes.delete(node);
}

export function surveyEverythingAgain() {
  unsurveyed = null;
}

export function survey() {
  const backlog = unsurveyed;
  unsurveyed = [];
  for (const host of possibleHosts) {
    if (!host.isConnected || shadowOf(host)) possibleHosts.delete(host);
    if (host.isConnected && shadowOf(host)) surveyElement(host);
  }
  dropRemoved(shadowRoots);
  dropRemoved(frameOwners);
  if (!backlog) for (const root of [document, ...shadowRoots]) surveyInside(root);
  for (const added of backlog?.map((each) => each.deref()) ?? []) {
    if (!added?.isConnected) continue;
    if (added.matches(TELLING_SELECTOR)) tellingElements.add(added);
    surveyElement(added);
    surveyInside(added);
  }
}

/** @param {ParentNode} parent */
function surveyInside(parent) {
  const all = parent.querySelectorAll("*");
  for (let i = 0, { length } = all; i < length; i++) surveyElement(all[i]);
  for (const element of parent.querySelectorAll(TELLING_SELECTOR)) tellingElements.add(element);
}

/** @param {Element} element */
function surveyElement(element) {
  const tag = element.localName;
  const root = shadowOf(element);
  if (root) addShadowRoot(root);
  else if (tag === "iframe" || tag === "frame") frameOwners.add(/** @type {HTMLIFrameElement} */ (element));
  else if (tag === "input") isSecret(element);
  else if (tag.includes("-") || ((tag === "div" || tag === "span" || tag === "section") && isDrawnThoughEmpty(element))) {
    possibleHosts.add(element);
  }
}

/** @param {Element} element */
function isDrawnThoughEmpty(element) {
  if (element.hasChildNodes() && (element.localName === "span" || element.childElementCount || element.textContent?.trim())) return false;
  const { offsetWidth, offsetHeight } = /** @type {HTMLElement} */ (element);
  return offsetWidth > 0 && offsetHeight > 0;
}

/** @param {ShadowRoot} root */
export function addShadowRoot(root) {
  if (shadowRoots.has(root) || !root.isConnected) return;
  shadowRoots.add(root);
  unheardRoots.add(root).add(document);
  if (root.mode === "closed") closedRoots.set(root.host, root);
  observeRoot(root);
  surveyInside(root);
}
