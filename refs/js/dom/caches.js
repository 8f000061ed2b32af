// Answers that are kept for as long as they are sure to hold.

import { followChanges } from "./changes.js";
import { drawnParent } from "./tree.js";

/** Keeps a function's answer for each node until anything in the page changes.
 * @template {Node} N, T @param {(node: N) => T} compute @returns {(node: N) => T} */
export function untilChanged(compute) {
  /** @type {WeakMap<N, T> | undefined} */
  let known;
  const forget = () => (known = undefined);
  followChanges({ changed: forget, reset: forget });
  return (node) => {
    if (known?.has(node)) return /** @type {T} */ (known.get(node));
    const answer = compute(node);
    (known ??= new WeakMap()).set(node, answer);
    return answer;
  };
}

/** A field's labels, and a label's field: what is known of each depends on the other. @type {WeakMap<Node, WeakRef<Node>[]>} */
const partners = new WeakMap();
/** @type {SubtreeCache<any>[]} */
const subtreeCaches = [];

/** Keeps something for each node until a change inside that node. @template T */
export class SubtreeCache {
  /** @type {WeakMap<Node, T>} */
  known = new WeakMap();

  constructor() {
    subtreeCaches.push(this);
  }

  clear() {
    this.known = new WeakMap();
  }
}

/** @param {Node} changed */
function forgetAround(changed) {
  const starts = new Set([changed instanceof ShadowRoot ? changed.host : changed]);
  for (const start of starts) {
    for (let node = /** @type {Node | null} */ (start); node; node = drawnParent(node)) {
      for (const cache of subtreeCaches) cache.known.delete(node);
      partners.get(node)?.forEach((partner) => starts.add(partner.deref() ?? start));
    }
  }
}

followChanges({ changed: forgetAround, reset: () => subtreeCaches.forEach((cache) => cache.clear()) });

/** @param {HTMLLabelElement} label @param {Element} field */
export function pairUp(label, field) {
  if (partners.get(label)?.[0].deref() === field) return;
  // The field may have been remembered before it had this label.
  forgetAround(field);
  partners.set(label, [new WeakRef(field)]);
  partners.set(field, [new WeakRef(label), ...(partners.get(field) ?? []).filter((each) => each.deref()?.isConnected)]);
}
