// The tree as it is drawn: through shadow roots and slots.

/** @type {WeakMap<Element, ShadowRoot>} */
const closedRoots = new WeakMap();

/** @param {Element} element */
function shadowOf(element) {
  return element.shadowRoot ?? closedRoots.get(element) ?? null;
}

/** The parent in the markup, or a shadow root's host. @param {Node} node @returns {Element | null} */
function parentOrHost(node) {
  const parent = node.parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  return parent instanceof Element ? parent : null;
}

/** The parent that a node is drawn in. @param {Node} node @returns {Element | null} */
function drawnParent(node) {
  const slot = /** @type {Element} */ (node).assignedSlot;
  if (slot) return slot;
  const parent = parentOrHost(node);
  const closed = parent && node.parentNode === parent && closedRoots.get(parent);
  if (!closed) return parent;
  return [...closed.querySelectorAll("slot")].find((each) => each.assignedNodes().includes(node)) ?? parent;
}

/** @param {Element} element @returns {Node[]} */
function drawnChildren(element) {
  if (element instanceof HTMLSlotElement) {
    const assigned = element.assignedNodes();
    if (assigned.length) return assigned;
  }
  const children = [];
  for (let child = (shadowOf(element) ?? element).firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/**
 * The element or its nearest drawn ancestor that passes a test.
 * @param {Element | null} element
 * @param {(candidate: Element) => unknown} test
 */
function closestDrawn(element, test) {
  while (element && !test(element)) element = drawnParent(element);
  return element;
}

/** @param {Element} ancestor @param {Element | null} element */
function holds(ancestor, element) {
  if (element && ancestor.getRootNode() === element.getRootNode()) return Node.prototype.contains.call(ancestor, element);
  return closestDrawn(element, (each) => each === ancestor) !== null;
}

/** @param {Element[]} elements */
function withAncestors(elements) {
  /** @type {Set<Element>} */
  const all = new Set();
  for (const element of elements) closestDrawn(element, (box) => all.has(box) || !all.add(box));
  return all;
}

/** @param {Node} node */
function rootOf(node) {
  return /** @type {Document | ShadowRoot} */ (node.getRootNode());
}

/** The elements that an attribute such as aria-labelledby points to. @param {Element} element @param {string} name */
function pointedTo(element, name) {
  const ids = element.getAttribute(name)?.split(/\s+/) ?? [];
  return ids.flatMap((id) => (id && rootOf(element).getElementById?.(id)) || []);
}

const labelsByControl = untilChanged((/** @type {Document | ShadowRoot} */ root) => {
  const labels = root instanceof Document ? root.getElementsByTagName("label") : root.querySelectorAll("label");
  return Map.groupBy(labels, (label) => label.control);
});

/** An element's labels. Its own list of them searches the whole page, which for every control is quadratic. @param {Element} element */
function tiedLabels(element) {
  return labelsByControl(rootOf(element)).get(/** @type {HTMLElement} */ (element)) ?? [];
}

/** The innermost element at a point. @param {number} x @param {number} y */
function elementAt(x, y) {
  let hit = document.elementFromPoint(x, y);
  for (let root = hit && shadowOf(hit); root; root = hit && shadowOf(hit)) {
    // Over slotted text the host comes first, though an element inside it draws that text.
    const inner = root.elementsFromPoint(x, y).find((each) => each !== root.host);
    if (!inner || rootOf(inner) !== root) break;
    hit = inner;
  }
  return hit;
}

/** The innermost element that has focus. */
function focusedElement() {
  let focused = document.activeElement;
  for (let inner = focused; inner; inner = shadowOf(inner)?.activeElement ?? null) focused = inner;
  return focused;
}
