// Finds the page's shadow roots and frames, and learns from Go what no script can see:
// closed shadow roots, frame ids, and the listeners of the page's own world.

/**
 * @typedef {object} Inspection
 * @property {string[]} frameIds for each element under inspection, its frame's id or ""
 * @property {number[]} closedRoots node ids
 * @property {Record<number, number>} listeners what each node listens for, as bits, by node id
 */

const LISTENS_FOR_PRESS = 1;
const LISTENS_FOR_DOUBLE_CLICK = 2;
const LISTENS_FOR_DRAG = 4;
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
/** @type {WeakSet<Element>} */
const inspected = new WeakSet();
/** Keyed by window, because an iframe that is moved gets a new frame. @type {WeakMap<object, string>} */
const frameIds = new WeakMap();
/** @type {Map<number, WeakRef<Node> | null>} */
let nodesById = new Map();
/** @type {WeakMap<Node, number>} */
let listeners = new WeakMap();
/** @type {Element[]} */
let underInspection = [];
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
  listeners = new WeakMap();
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

/** The document and every known shadow root. @returns {(Document | ShadowRoot)[]} */
function allRoots() {
  survey();
  return [document, ...shadowRoots];
}

/** Every match of plain CSS, in all roots. @param {string} selector */
function queryAll(selector) {
  return allRoots().flatMap((root) => [...root.querySelectorAll(selector)]);
}

/** As queryAll but in no order, for CSS that only elements with a telling attribute match. @param {string} selector */
function queryTelling(selector) {
  survey();
  return [...tellingElements].filter((element) => element.isConnected && element.matches(selector));
}

/** Elements by tag name. The browser keeps these lists, so that asking again costs nothing. @param {string} tag */
function allOfTag(tag) {
  if (allRoots().length > 1) return queryAll(CSS.escape(tag));
  const all = document.getElementsByTagName(tag);
  const list = [];
  for (let i = 0, { length } = all; i < length; i++) list.push(all[i]);
  return list;
}

/** @param {Element} owner */
function frameIdOf(owner) {
  const view = /** @type {HTMLIFrameElement} */ (owner).contentWindow;
  if (view && !frameIds.has(view)) {
    frameOwners.add(/** @type {HTMLIFrameElement} */ (owner));
    throw new Need({ inspection: true });
  }
  return (view && frameIds.get(view)) || "";
}

function uninspectedHosts() {
  return [...possibleHosts].filter((host) => !inspected.has(host) && !shadowOf(host));
}

/** The elements that Go should look into, and then the roots whose listeners it should list. */
ops.uninspected = (/** @type {{afresh: boolean}} */ { afresh }) => {
  if (afresh) surveyEverythingAgain();
  survey();
  const unknownFrames = [...frameOwners].filter(({ contentWindow }) => contentWindow && !frameIds.has(contentWindow));
  underInspection = [...unknownFrames, ...uninspectedHosts()];
  const roots = new Set([document, ...unheardRoots]);
  unheardRoots.clear();
  return [...underInspection, ...[...roots].filter((root) => root.isConnected)];
};

/** Takes the nodes that Go has looked up by id. */
ops.adopt = (/** @type {{ids: number[], lost: number[]}} */ { ids, lost }, ...nodes) => {
  ids.forEach((id, i) => nodesById.set(id, new WeakRef(nodes[i])));
  for (const id of lost) nodesById.set(id, null);
};

/** @param {Inspection} inspection */
function learn(inspection) {
  const ids = [...inspection.closedRoots, ...Object.keys(inspection.listeners).map(Number)];
  const unknown = ids.filter((id) => !nodesById.has(id));
  if (unknown.length) throw new Need({ nodes: unknown });
  nodesById = new Map(ids.map((id) => [id, nodesById.get(id) ?? null]));

  underInspection.splice(0).forEach((element, i) => {
    const view = /** @type {HTMLIFrameElement} */ (element).contentWindow;
    if (view) frameIds.set(view, inspection.frameIds[i] ?? "");
    // A custom element gets its root only once it is defined.
    else if (element.matches(":defined")) inspected.add(element);
  });
  listenersAreCurrent = true;
  for (const [id, reference] of nodesById) {
    const node = reference?.deref();
    if (node instanceof ShadowRoot) addShadowRoot(node);
    if (node) listeners.set(node, inspection.listeners[id] ?? 0);
  }
  // A closed root has listeners of its own, and may hold more closed roots.
  if (!listenersAreCurrent) throw new Need({ inspection: true });
}
