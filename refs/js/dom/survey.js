// Keeps up with the page's shadow roots, frames and telling elements, by looking only at what was added.

const SURVEY_BACKLOG_LIMIT = 500;

/** Attributes that say what an element is. Each step looks for some, and must not search the whole page for them. */
const TELLING_ATTRIBUTES = ["role", "aria-label", "aria-labelledby", "aria-modal", "contenteditable", "tabindex", "draggable", "inert", "hidden"];
const TELLING_SELECTOR = TELLING_ATTRIBUTES.map((name) => `[${name}]`).join();

/** The elements that have such an attribute, or once had. @type {Set<Element>} */
const tellingElements = new Set();
/** @type {Set<ShadowRoot>} */
const shadowRoots = new Set();
/** @type {Set<HTMLIFrameElement>} */
const frameOwners = new Set();
/** Elements that may have a closed root, or get an open one later. @type {Set<Element>} */
const possibleHosts = new Set();
/** Subtrees not looked at yet; null stands for the whole page. @type {Element[] | null} */
let unsurveyed = null;
/** Counts the shadow roots ever found. */
let rootCount = 0;
let listenersAreCurrent = false;
/** Roots with content that Go has not asked for listeners yet. @type {Set<Node>} */
const unheardRoots = new Set();

function surveyEverythingAgain() {
  unsurveyed = null;
  listenersAreCurrent = false;
  forgetListeners();
  for (const root of shadowRoots) unheardRoots.add(root);
}

/** @param {Element} added */
function surveyLater(added) {
  listenersAreCurrent = false;
  if (shadowRoots.size && added.isConnected) unheardRoots.add(added.getRootNode());
  if (added.localName === "style" || added.localName === "link") forgetOutline();
  if (unsurveyed && unsurveyed.push(added) > SURVEY_BACKLOG_LIMIT) unsurveyed = null;
}

function survey() {
  const backlog = unsurveyed;
  unsurveyed = [];
  for (const host of possibleHosts) {
    if (!host.isConnected || shadowOf(host)) possibleHosts.delete(host);
    if (host.isConnected && shadowOf(host)) surveyElement(host);
  }
  for (const root of shadowRoots) if (!root.isConnected) shadowRoots.delete(root);
  for (const owner of frameOwners) if (!owner.isConnected) frameOwners.delete(owner);
  if (backlog?.length !== 0) for (const element of tellingElements) if (!element.isConnected) tellingElements.delete(element);
  if (!backlog) for (const root of [document, ...shadowRoots]) surveyInside(root);
  for (const added of backlog ?? []) {
    if (!added.isConnected) continue;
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
function addShadowRoot(root) {
  if (shadowRoots.has(root)) return;
  shadowRoots.add(root);
  unheardRoots.add(root);
  listenersAreCurrent = false;
  if (root.mode === "closed") closedRoots.set(root.host, root);
  observeRoot(root);
  // What happened in it so far went unseen.
  rootCount++;
  forgetOutlineOf(root.host, true);
  surveyInside(root);
}
