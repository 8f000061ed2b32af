// The tree as it is drawn: through shadow roots and slots.

/** @type {WeakMap<Element, ShadowRoot>} */
export const closedRoots = new WeakMap();

/** @param {Element} element */
export function shadowOf(element) {
  return element.shadowRoot ?? closedRoots.get(element) ?? null;
}

/** The parent in the markup, or a shadow root's host. @param {Node} node @returns {Element | null} */
export function parentOrHost(node) {
  const parent = node.parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  return parent instanceof Element ? parent : null;
}

/** The parent that a node is drawn in. @param {Node} node @returns {Element | null} */
export function drawnParent(node) {
  const slot = /** @type {Element} */ (node).assignedSlot;
  if (slot) return slot;
  const parent = parentOrHost(node);
  const closed = parent && node.parentNode === parent && closedRoots.get(parent);
  if (!closed) return parent;
  return [...closed.querySelectorAll("slot")].find((each) => each.assignedNodes().includes(node)) ?? parent;
}

/** @param {Element} element @returns {Node[]} */
export function drawnChildren(element) {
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
export function closestDrawn(element, test) {
  while (element && !test(element)) element = drawnParent(element);
  return element;
}

/** @param {Element} ancestor @param {Element | null} element */
export function holds(ancestor, element) {
  if (element && ancestor.getRootNode() === element.getRootNode()) return ancestor.contains(element);
  return closestDrawn(element, (each) => each === ancestor) !== null;
}

/** @param {Element[]} elements */
export function withAncestors(elements) {
  /** @type {Set<Element>} */
  const all = new Set();
  for (const element of elements) closestDrawn(element, (box) => all.has(box) || !all.add(box));
  return all;
}

/** @param {Node} node */
export function rootOf(node) {
  return /** @type {Document | ShadowRoot} */ (node.getRootNode());
}

/** The elements that an attribute such as aria-labelledby points to. @param {Element} element @param {string} name */
export function pointedTo(element, name) {
  const ids = element.getAttribute(name)?.split(/\s+/) ?? [];
  return ids.flatMap((id) => (id && rootOf(element).getElementById?.(id)) || []);
}

/** The innermost element at a point. @param {number} x @param {number} y */
export function elementAt(x, y) {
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
export function focusedElement() {
  let focused = document.activeElement;
  for (let inner = focused; inner; inner = shadowOf(inner)?.activeElement ?? null) focused = inner;
  return focused;
}

/** @param {Element} from @param {"nextElementSibling" | "previousElementSibling"} side @param {number} most */
export function siblingsOn(from, side, most) {
  const siblings = [];
  for (let each = from[side]; each && siblings.length < most; each = each[side]) siblings.push(each);
  return siblings;
}

/** Without duplicates, and with a shadow root's content where its host stands. @template {Element} T @param {T[]} elements */
export function inDocumentOrder(elements) {
  /** @param {Element} element @returns {Element[]} */
  const hosts = (element) => {
    const root = element.getRootNode();
    return root instanceof ShadowRoot ? [...hosts(root.host), element] : [element];
  };
  const unique = [...new Set(elements)];
  if (unique.length > 500 && unique.every((element) => rootOf(element) === document)) return unique;
  return unique.map((element) => ({ element, path: hosts(element) })).sort((a, b) => {
    const level = a.path.findIndex((each, i) => each !== b.path[i]);
    if (level < 0 || !b.path[level]) return a.path.length - b.path.length;
    return a.path[level].compareDocumentPosition(b.path[level]) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1;
  }).map(({ element }) => element);
}

/** Whether a box is too large for its text to say which it is, or to be read before each action. @param {Element} box */
export function isVast(box) {
  const MOST_ELEMENTS = 300;
  return box === document.body || box.getElementsByTagName("*").item(MOST_ELEMENTS) !== null;
}

/** The window of an iframe or the like. @param {Element} element */
export function windowOf(element) {
  return element instanceof HTMLFormElement ? null : /** @type {HTMLIFrameElement} */ (element).contentWindow ?? null;
}
