// Learns from Go what no script can see: closed shadow roots, frame ids, and the listeners of the page's own world.

import { Need } from "../base/errors.js";
import { defineOp } from "../base/ops.js";
import { followChanges } from "./changes.js";
import { addShadowRoot, frameOwners, possibleHosts, shadowRoots, survey, surveyEverythingAgain, unheardRoots } from "./survey.js";
import { shadowOf, windowOf } from "./tree.js";

export const LISTENS_FOR_PRESS = 1;
export const LISTENS_FOR_DOUBLE_CLICK = 2;
export const LISTENS_FOR_DRAG = 4;
export const LISTENS_FOR_CLICK = 8;

/** @type {WeakSet<Element>} */
const inspected = new WeakSet();
/** Keyed by window, because an iframe that is moved gets a new frame. @type {WeakMap<object, string>} */
const frameIds = new WeakMap();
/** @type {Map<number, WeakRef<Node> | null>} */
let nodesById = new Map();
/** @type {WeakMap<Node, number>} */
let listeners = new WeakMap();
/** @type {NonNullable<go.refs.Inspection["listeners"]>} */
let lastListeners = {};
/** @type {WeakRef<Element>[]} */
let underInspection = [];
/** Whether Go has been given the roots, and has yet to answer. */
let awaitsInspection = false;

export function listenersAreCurrent() {
  return !unheardRoots.has(document) && !awaitsInspection;
}

export function requireListeners() {
  if (!listenersAreCurrent()) throw new Need({ inspection: true });
}

/** What a node listens for, as bits. @param {Node} node */
export function listenersOf(node) {
  return listeners.get(node) ?? 0;
}

function forgetListeners() {
  listeners = new WeakMap();
  for (const root of [document, ...shadowRoots]) unheardRoots.add(root);
}

followChanges({ reset: forgetListeners });

/** @param {Element} owner */
export function frameIdOf(owner) {
  const view = windowOf(owner);
  if (view && !frameIds.has(view)) {
    frameOwners.add(/** @type {HTMLIFrameElement} */ (owner));
    throw new Need({ hosts: true });
  }
  return (view && frameIds.get(view)) || "";
}

export function uninspectedHosts() {
  return [...possibleHosts].filter((host) => !inspected.has(host) && !shadowOf(host));
}

// The last listeners, whether these are likely to hold, the elements that Go should look into, and the roots whose
// listeners it should list.
defineOp("core.uninspected", ({ afresh, hostsOnly }) => {
  const wereCurrent = listenersAreCurrent();
  if (afresh) surveyEverythingAgain();
  // A command that was killed may have taken some roots with it.
  if (afresh || awaitsInspection) forgetListeners();
  survey();
  const unknownFrames = [...frameOwners].filter(({ contentWindow }) => contentWindow && !frameIds.has(contentWindow));
  const elements = [...unknownFrames, ...uninspectedHosts()];
  underInspection = elements.map((element) => new WeakRef(element));
  const roots = hostsOnly ? [] : [...unheardRoots.add(document)].filter((root) => root.isConnected);
  if (!hostsOnly) {
    awaitsInspection = true;
    unheardRoots.clear();
  }
  return [JSON.stringify(lastListeners), wereCurrent && !shadowRoots.size, ...elements, ...roots];
});

// Takes the nodes that Go has looked up by id.
defineOp("core.adopt", ({ ids, lost }, ...nodes) => {
  ids.forEach((id, i) => nodesById.set(id, new WeakRef(nodes[i])));
  for (const id of lost) nodesById.set(id, null);
});

/** @param {go.refs.Inspection} inspection */
export function learn({ closedRoots, frameIds: foundFrames, listeners: listed }) {
  const ids = [...closedRoots, ...Object.keys(listed ?? lastListeners).map(Number)];
  const unknown = ids.filter((id) => !nodesById.has(id));
  if (unknown.length) throw new Need({ nodes: unknown });
  nodesById = new Map(ids.map((id) => [id, nodesById.get(id) ?? null]));

  underInspection.splice(0).forEach((reference, i) => {
    const element = reference.deref();
    const view = element && windowOf(element);
    if (view) frameIds.set(view, foundFrames[i] ?? "");
    // A custom element gets its root only once it is defined.
    else if (element?.matches(":defined")) inspected.add(element);
  });
  if (listed) {
    // A page that adds elements all the time must not keep Go listing for ever. The next step catches up.
    unheardRoots.delete(document);
    [lastListeners, awaitsInspection] = [listed, false];
  }
  for (const [id, reference] of nodesById) {
    const node = reference?.deref();
    if (node instanceof ShadowRoot) addShadowRoot(node);
    if (node && listed) listeners.set(node, listed[id] ?? 0);
  }
  // A closed root has listeners of its own, and may hold more closed roots.
  if (listed) requireListeners();
}
