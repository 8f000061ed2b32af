// Which controls came up because the pointer rested somewhere, as in a menu or at the end of a row.

import { queryAll } from "../dom/queries.js";
import { CONTROL_SELECTOR } from "../dom/roles.js";
import { holds } from "../dom/tree.js";

// A menu may open a moment after the pointer has come.
const LATEST_OPENING_MS = 400;
const LEVELS = 3;

/** Whether each control was shown at the last look. @type {WeakMap<Element, boolean>} */
const wasShown = new WeakMap();
/** @type {WeakMap<Element, WeakRef<Element>>} */
const openers = new WeakMap();
/** @type {ReturnType<typeof setTimeout>[]} */
let looks = [];

/** @param {Element} [hovered] none for a change that a press or a key may have made */
export function noteShownControls(hovered) {
  const hasPopup = hovered?.closest("[aria-haspopup], [aria-expanded]");
  for (const control of queryAll(CONTROL_SELECTOR)) {
    const shown = control.checkVisibility({ visibilityProperty: true });
    const before = wasShown.get(control);
    wasShown.set(control, shown);
    if (!shown) openers.delete(control);
    // One that is new to the page may as well have been loaded meanwhile.
    else if (hovered && (before === false || (before === undefined && hasPopup)) && !holds(control, hovered)) openers.set(control, new WeakRef(hovered));
  }
}

/** Looks once the page has had the event, and again a little later. @param {Element} [hovered] */
export function lookSoon(hovered) {
  looks.forEach(clearTimeout);
  looks = [0, LATEST_OPENING_MS].map((delay) => setTimeout(noteShownControls, delay, hovered));
}

/** What the pointer must rest on, in turn, for an element to show. @param {Element} element */
export function openersOf(element) {
  const chain = [];
  for (let opener = openers.get(element)?.deref(); opener?.isConnected && chain.length < LEVELS; opener = openers.get(opener)?.deref()) chain.unshift(opener);
  return chain;
}
