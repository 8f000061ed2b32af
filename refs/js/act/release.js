// Judges a release that is not on the element that got the press: the page's design, or a click that was lost.

import { OpError } from "../base/errors.js";
import { fillsViewport, styleOf } from "../dom/boxes.js";
import { listenersOf, LISTENS_FOR_CLICK, requireListeners } from "../dom/inspection.js";
import { invitesPress, isVisible } from "../dom/presence.js";
import { destinationOf, FIELD_ROLES, isDisabled, roleOf } from "../dom/roles.js";
import { surfaceOf } from "../dom/surface.js";
import { closestDrawn, elementAt } from "../dom/tree.js";
import { kindOf } from "../model/fields.js";
import { DIALOG_SELECTOR } from "../model/modal.js";
import { reaches } from "./spots.js";
/** @import { ListBefore } from "../model/list-before.js" */

/**
 * @typedef {object} Press
 * @property {Element} element
 * @property {Point} point
 * @property {DOMRect} box
 * @property {ListBefore} list
 * @property {Event[]} events those that the page got
 * @property {boolean} follows
 * @property {boolean} [approached] the pointer came to its point
 * @property {boolean} [landed]
 * @property {Element} [stoppedAt] what it would have landed on instead
 * @property {boolean} [reused] the element became another row's, and gets none of it from then on
 * @property {boolean} [held] it moved the element, so its release was kept from the page
 * @property {boolean} [owed] it is there to give the element a release that was held
 * @property {boolean} [leftField] it took the focus from a field, and until then nothing was in the way
 * @property {string} [lost] why its release made no click
 * @property {() => void} [stop]
 */

export const LEAVING_EVENTS = ["change", "blur"];
export const MOVED = "moved away";
const COVERED = "was covered";
const DISABLED = "was disabled";

/** A press makes the field before it lose the focus, to which pages answer with a spinner or a lock. @param {Press} press @param {Event} event */
export function noteLeaving(press, event) {
  const [left] = event.composedPath();
  if (press.events.at(-1)?.type !== "mousedown" || !(left instanceof Element) || !kindOf(left)) return;
  press.leftField ||= !isDisabled(press.element) && isOpenTo(press);
}

/**
 * Why a release makes no click.
 * @param {Press} press @param {Element | undefined} instead what the release is on @param {boolean} isFirst
 */
export function lossOf(press, instead, isFirst) {
  const { element, reused } = press;
  if (reused) return "became another row's";
  if (instead && hasMoved(press)) return MOVED;
  if (instead && !element.isConnected && closestDrawn(instead, (each) => isCopyOf(each, element))) return "was drawn anew";
  // The first click of two may rightly disable or cover its button.
  if (!isFirst || opensOnPress(press)) return undefined;
  if (isDisabled(element)) return DISABLED;
  return instead && isVisible(surfaceOf(element)) && !isOpenTo(press) && !isItsMenu(press, instead) ? COVERED : undefined;
}

/** What is wrong with a click that has ended, if anything. @param {Press} press */
export function lostClick(press) {
  const lost = press.held ? MOVED : press.lost;
  return lost && (![COVERED, DISABLED].includes(lost) || needsClick(press)) ? strayed(press, lost) : undefined;
}

/** @param {Press} press @param {string} how @param {{releaseHeld?: boolean}} [about] */
export function strayed({ element }, how, about) {
  return new OpError("not_delivered", `${how} between the press and the release, and got no click`, { element, ...about });
}

/** @param {Press} press */
export function isOpenTo({ element, point }) {
  return reaches(element, elementAt(point.x, point.y));
}

/** A menu that opens on the press, or a picker that opens on focus, takes the release, and that is its design. @param {Press} press */
function opensOnPress({ element, events }) {
  return FIELD_ROLES.has(roleOf(element)) || events.some((event) => event.defaultPrevented) ||
    closestDrawn(element, (each) => each.matches("[aria-haspopup], [role=combobox]"));
}

/** Whether what covers a button is a menu that the press opened, and no spinner or dialog. @param {Press} press @param {Element} cover */
function isItsMenu({ element, leftField }, cover) {
  const layer = closestDrawn(cover, (box) => styleOf(box).position !== "static");
  if (element.closest("[aria-expanded=true]") || cover.closest("[role=menu], [role=listbox]")) return true;
  return !leftField && layer !== null && !fillsViewport(layer) && !layer.closest(DIALOG_SELECTOR) && [...layer.querySelectorAll("*")].filter((each) => each.localName === "li" || invitesPress(each)).length > 1;
}

/** Tells a button that was robbed of its click from one that acts on the press with nothing to mark it. @param {Press} press */
function needsClick({ element, leftField }) {
  if (leftField || destinationOf(element) || element.matches("form button:not([type=button]), [type=submit], [type=checkbox], [type=radio]")) return true;
  requireListeners();
  return Boolean(listenersOf(element) & LISTENS_FOR_CLICK);
}

/** @param {{element: Element, box: DOMRect}} press */
export function hasMoved({ element, box }) {
  const now = surfaceOf(element).getBoundingClientRect();
  return now.width > 0 && Math.hypot(now.x - box.x, now.y - box.y) > 3;
}

/** @param {Element} one @param {Element} other */
function isCopyOf(one, other) {
  return one.localName === other.localName && one.outerHTML === other.outerHTML;
}
