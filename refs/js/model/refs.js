// The table of refs. It, and never the data-ref attribute, decides what a ref means.

import { OpError } from "../base/errors.js";
import { defineOp } from "../base/ops.js";
import { describe } from "../dom/describe.js";
import { isRendered } from "../dom/presence.js";
import { informalRoles } from "../dom/roles.js";
import { surfaceOf } from "../dom/surface.js";
import { closestDrawn } from "../dom/tree.js";
import { identityOf, isAnotherRow, looksTheSame, mayBeReworded, rowIdentityOf } from "./identity.js";
import { rowOf } from "./rows.js";
import { isAnotherSubject, subjectOf } from "./subject.js";
/** @import { Identity } from "./identity.js" */

/**
 * @typedef {object} Entry
 * @property {number} ref
 * @property {WeakRef<Element>} element
 * @property {Identity} identity
 * @property {{tag: string, classes: string | null}} [build] of an element that only its listeners or its cursor make operable
 * @property {boolean} [actedOn]
 * @property {boolean} [reused]
 */

/** @type {Map<number, Entry>} */
export const entriesByRef = new Map();
/** @type {WeakMap<Element, Entry>} */
export const entriesByElement = new WeakMap();

/** `next` is the tab's, which Go keeps for all its documents. */
export const refCounter = { next: 1 };
/** Entries of removed elements are kept for a while, to say what a stale ref was. */
let pruneAt = 2000;

/** Describes an element for Go, with its ref. @param {Element} element @param {Control} [control] @returns {Control & {ref: number}} */
export function withRef(element, control = describe(element)) {
  const identity = identityOf(element, control);
  let entry = entriesByElement.get(element);
  if (entry && isStill(entry, element, identity)) {
    entry.identity = identity;
    entry.reused = false;
  } else {
    const build = informalRoles.has(element) ? { tag: element.localName, classes: element.getAttribute("class") } : undefined;
    entry = { ref: refCounter.next++, element: new WeakRef(element), identity, build };
    entriesByRef.set(entry.ref, entry);
    entriesByElement.set(element, entry);
    if (entriesByRef.size > pruneAt) pruneRefs();
  }
  return { ...control, ref: entry.ref };
}

/** The element of a ref that Go has just been given. @param {number} ref */
export function elementOf(ref) {
  const entry = entriesByRef.get(ref);
  const element = entry?.element.deref();
  if (!element?.isConnected || entry?.reused) throw new OpError("detached", `e${ref} has left the page`);
  return element;
}

defineOp("core.node", ({ ref }) => elementOf(ref));

/** @param {Entry} entry @param {Identity} now */
function standsForAnother(entry, now) {
  return isAnotherRow(entry.identity, now) || tookAnothersPlace(entry, now);
}

/** Whether an element keeps its ref. @param {Entry} entry @param {Element} element @param {Identity} now */
export function isStill(entry, element, now) {
  const then = entry.identity;
  if (looksTheSame(then, now)) return true;
  if (standsForAnother(entry, now)) return false;
  // A wizard's "Next" is under another title after each press.
  if (isAnotherSubject(then.subject, now.subject) && !entry.actedOn) return false;
  // A "Next" link leads elsewhere after each press; a row's "Edit" link that does so is another row's.
  if (then.href !== now.href && (rowOf(element) || !entry.actedOn)) return false;
  // A control may answer a press by changing its label, as Play becomes Pause.
  return then.name === now.name || entry.actedOn || mayBeReworded(element, then, now);
}

/** Whether an element that is being pressed has become another. Pages change a label or an address under the pointer, but not both.
 * @param {Element} element */
export function isReused(element) {
  const entry = entriesByElement.get(element);
  if (!entry || !element.isConnected || !isRendered(surfaceOf(element))) return false;
  const [then, now] = [entry.identity, identityOf(element)];
  return !looksTheSame(then, now) && (standsForAnother(entry, now) || (then.name !== now.name && then.href !== now.href));
}

/** Whether an element now looks as another did, which has itself changed or gone. @param {Entry} entry @param {Identity} now */
function tookAnothersPlace(entry, now) {
  for (const other of entriesByRef.values()) {
    if (other === entry || !looksTheSame(other.identity, now)) continue;
    const element = other.element.deref();
    if (element === entry.element.deref()) continue;
    if (!element?.isConnected || !looksTheSame(identityOf(element), now)) return true;
  }
  return false;
}

/** @param {Element} element @param {Control} [control] */
export function needsNewRef(element, control) {
  const entry = entriesByElement.get(element);
  return entry !== undefined && !isStill(entry, element, identityOf(element, control));
}

/** Refuses an element that was reused, and any further use of its ref, so that its target is looked for again. @param {Element} element */
export function giveUpOn(element) {
  const entry = entriesByElement.get(element);
  if (entry) entry.reused = true;
  return new OpError("detached", "the page gave the element to another row");
}

/** Of each node that the page added, whether an action was under way. @type {WeakMap<Element, boolean>} */
export const addedByAction = new WeakMap();

/**
 * Gives a ref to the element that an action of ours had the page draw in place of the ref's own.
 * @param {Entry | undefined} entry @param {Element} heir
 */
export function handOver(entry, heir) {
  const added = closestDrawn(heir, (box) => addedByAction.has(box));
  if (!entry || entry.element.deref()?.isConnected || entriesByElement.has(heir) || !added || !addedByAction.get(added)) return false;
  // Of two rows that read alike, nobody can say which one is left.
  const [then, now] = [entry.identity, identityOf(heir)];
  const [was, is] = [then, now].map(({ subject }) => JSON.stringify(subject, ["title", "chunks"]));
  if (then.held || !looksTheSame(then, now) || was !== is) return false;
  entry.element = new WeakRef(heir);
  entriesByElement.set(heir, entry);
  return true;
}

/** Whether a control that stands alone is now under another record than when it got its ref. @param {{element: Element}} item */
export function hasAnotherSubject({ element }) {
  const subject = entriesByElement.get(element)?.identity.subject;
  return subject !== undefined && isAnotherSubject(subject, subjectOf(element));
}

/** Lets an element keep its ref if input changes its label. @param {Element} element @returns {(() => void) | undefined} ends that */
export function allowRelabelling(element) {
  const entry = entriesByElement.get(element);
  if (!entry || entry.actedOn) return undefined;
  entry.actedOn = true;
  return () => {
    const now = element.isConnected && isRendered(surfaceOf(element)) && identityOf(element);
    if (now && isStill(entry, element, now)) entry.identity = now;
    entry.actedOn = false;
  };
}

/** Lets the controls of a row keep their refs through what an edit has made of its text. @param {Element} box */
export function rebaseRow(box) {
  for (const element of box.querySelectorAll("*")) {
    const entry = entriesByElement.get(element);
    if (entry && !entry.identity.href) Object.assign(entry.identity, rowIdentityOf(element));
  }
}

function pruneRefs() {
  for (const [ref, entry] of entriesByRef) {
    const element = entry.element.deref();
    if (!element?.isConnected || entriesByElement.get(element) !== entry) {
      entriesByRef.delete(ref);
      if (element && entriesByElement.get(element) === entry) entriesByElement.delete(element);
    }
  }
  pruneAt = 2 * entriesByRef.size + 2000;
}
