// Learns from Go what no script can see: closed shadow roots, frame ids, and the listeners of the page's own world.

/**
 * @typedef {object} Inspection
 * @property {string[]} frameIds for each element under inspection, its frame's id or ""
 * @property {number[]} closedRoots node ids
 * @property {Record<number, number>} listeners what each node listens for, as bits, by node id
 */

const LISTENS_FOR_PRESS = 1;
const LISTENS_FOR_DOUBLE_CLICK = 2;
const LISTENS_FOR_DRAG = 4;
const LISTENS_FOR_CLICK = 8;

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

function forgetListeners() {
  listeners = new WeakMap();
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
