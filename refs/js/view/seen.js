// The lines of the last view, with which the next one is compared.

import { includesText } from "../base/compare.js";
import { followChanges } from "../dom/changes.js";
import { isShown } from "../dom/surface.js";
import { textOf } from "../dom/text.js";
import { entriesByElement } from "../model/refs.js";
import { itemsOf, textsOf } from "./lines.js";
/** @import { Line } from "./lines.js" */

/**
 * A line as it was. Once the page has dropped its nodes, it has only their serial numbers.
 * @typedef {{element?: Element, serial?: number, ref?: number, control: Control}} SeenItem
 * @typedef {Omit<Line, "node" | "parts"> & {node?: Element, serial?: number, parts: (string | SeenItem)[]}} SeenLine
 */

/** @typedef {{page?: SeenLine[], modal?: SeenLine[], scroll?: string, place?: string}} Seen */

/** The last view and the one before it: the lines of the page, and of the modal over it. @type {{last: Seen, previous: Seen, count: number}} */
export const views = { last: {}, previous: {}, count: 0 };

/** @param {Seen} seen */
export function rememberView(seen) {
  Object.assign(views, { previous: views.last, last: seen, count: views.count + 1 });
}

/** For a view that nobody will see, whose changes must then be in the next one. @param {number} count that view's */
export function takeBackView(count) {
  if (count !== views.count) return;
  for (const line of views.last.modal ?? views.last.page ?? []) if (line.shown === count) line.shown = undefined;
  views.last = views.previous;
}

/** @type {WeakMap<Element, number>} */
const elementSerials = new WeakMap();
let lastSerial = 0;

/** @param {Element} element */
function serialOf(element) {
  let serial = elementSerials.get(element);
  if (!serial) elementSerials.set(element, (serial = ++lastSerial));
  return serial;
}

/** Has an element that was drawn anew count as the old one. @param {Element} element @param {SeenItem} old */
export function takeSerial(element, old) {
  elementSerials.set(element, itemSerial(old) ?? 0);
}

/** @param {SeenItem} item */
export function itemSerial(item) {
  return item.element ? serialOf(item.element) : item.serial;
}

/** @param {SeenLine} line */
export function lineSerial(line) {
  return line.node ? serialOf(line.node) : line.serial;
}

/** @param {SeenItem} item */
export function refOfItem(item) {
  return item.element ? entriesByElement.get(item.element)?.ref : item.ref;
}

/** @param {string | SeenItem} part */
export function partKey(part) {
  if (typeof part === "string") return part;
  const { control } = part;
  return `${itemSerial(part)}\0${control.role}\0${control.name}\0${control.guess}\0${control.value}\0${control.states}\0${control.options}`;
}

/** @param {SeenLine} line */
export function lineKey(line) {
  return (line.key ??= `${line.kind}\n${line.parts.map(partKey).join("\n")}`);
}

/** @param {(line: SeenLine) => unknown} test */
function letGoOfLines(test) {
  for (const lines of [views.last, views.previous].flatMap(({ page, modal }) => [page, modal])) {
    lines?.forEach((line, i) => {
      if (!line.node || !test(line)) return;
      const parts = line.parts.map((part) => (typeof part === "string" ? part : { serial: itemSerial(part), ref: refOfItem(part), control: part.control }));
      lines[i] = { ...line, node: undefined, serial: lineSerial(line), parts };
    });
  }
}

const MESSAGES_FOLLOWED = 20;
/** The elements whose children were set since the action began. @type {WeakSet<Node>} */
let rewritten = new WeakSet();

followChanges({
  changed: (node, attribute) => void (attribute === null && rewritten.add(node)),
  sweep: () => letGoOfLines((line) => !line.node?.isConnected || itemsOf(line).some(({ element }) => !element?.isConnected)),
  reset: () => letGoOfLines(() => true),
});

/** Notes the messages that have gone since they were seen, so that the same words are news again. */
export function expireMessages() {
  for (const line of (views.last.modal ?? views.last.page ?? []).filter((each) => each.fleeting).slice(-MESSAGES_FOLLOWED)) {
    line.expired ||= !line.node || !isShown(line.node) || !includesText(textOf(line.node), textsOf(line)[0].replace(/[~^|\x85].*/s, ""));
  }
  rewritten = new WeakSet();
}

/** Whether a message was given anew. @param {SeenLine} old @param {Line} line */
export function isRepeated(old, line) {
  return Boolean(old.fleeting && (old.expired || old.node !== line.node || rewritten.has(line.node)));
}
