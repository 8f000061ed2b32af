// What a person would take an element to be. When that changes, the node has been reused for something else.

import { sameButForDigits } from "../base/compare.js";
import { squeeze } from "../base/strings.js";
import { describe } from "../dom/describe.js";
import { CONTROL_ROLES, destinationOf, informalRoles } from "../dom/roles.js";
import { parentOrHost } from "../dom/tree.js";
import { ROW_SELECTOR, rowOf, siblingsLike } from "./rows.js";
import { isAnotherSubject, subjectOf } from "./subject.js";
import { flatRowOf, heldInRow } from "./unmarked-rows.js";
/** @import { Row } from "./rows.js" */
/** @import { Subject } from "./subject.js" */

/**
 * @typedef {object} Identity
 * @property {string} role
 * @property {string} name
 * @property {string} [href]
 * @property {Row} [row]
 * @property {string[]} [held] what the fields and pictures of its row say, where its words do not tell it apart
 * @property {Subject} [subject] what a button that is in no row is about
 */

/** @param {Element} element @param {Control} [control] @returns {Identity} */
export function identityOf(element, { role, name } = describe(element)) {
  const href = destinationOf(element);
  if (href) return { role, name, href };
  const inRow = rowIdentityOf(element);
  const acts = !inRow.row && (role === "button" || role === "link" || role === "clickable");
  return { role, name, ...inRow, subject: acts ? subjectOf(element) : undefined };
}

/** @param {Element} element */
export function rowIdentityOf(element) {
  return { row: flatRowOf(element) ?? rowOf(element), held: heldInRow(element) };
}

/** @param {Identity} one @param {Identity} other */
export function looksTheSame(one, other) {
  return one.name === other.name && one.role === other.role && one.href === other.href && one.held?.join() === other.held?.join() &&
    one.row?.chunks.join() === other.row?.chunks.join() && !isAnotherSubject(one.subject, other.subject);
}

/** @param {Identity} then @param {Identity} now */
export function isAnotherRow(then, now) {
  // Numbers are stepped and reformatted, and words typed on or cleared. A row whose words were all replaced is another.
  const words = (then.held ?? []).map((value, i) => [value, now.held?.[i] ?? ""]).filter(([value]) => /\p{L}/u.test(value));
  const replaced = words.length > 0 && words.every(([old, value]) => !value.startsWith(old) && !old.startsWith(value));
  return replaced || !isSameRow(then.row, now.row);
}

/** @param {Row | undefined} then @param {Row | undefined} now */
export function isSameRow(then, now) {
  if (!then || !now) return true;
  return now.chunks.some((chunk) => chunk === then.key || (then.loose && sameButForDigits(chunk, then.key)));
}

/**
 * Whether an element that nobody has pressed may have a new name and still be what it was.
 * @param {Element} element @param {Identity} then @param {Identity} now
 */
export function mayBeReworded(element, then, now) {
  if (sameButForDigits(then.name, now.name)) {
    return ![element, parentOrHost(element) ?? element].some((box) =>
      siblingsLike(box).some((sibling) => sameButForDigits(squeeze(sibling.textContent), squeeze(box.textContent))));
  }
  // Plain text, such as a total or a status line, is named by what it says at the moment.
  return !CONTROL_ROLES.has(now.role) && !informalRoles.has(element) && !element.matches(ROW_SELECTOR) &&
    !siblingsLike(element).some((sibling) => sibling.className === element.className && !sibling.hasAttribute("id"));
}
