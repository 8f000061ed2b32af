// Confirms a pointer that comes to rest on an element.

import { expectInput, listenDuringAction } from "../act/action.js";
import { obstruction, reaches } from "../act/spots.js";
import { OpError } from "../base/errors.js";
import { extensions } from "../base/ops.js";
import { surfaceOf } from "../dom/surface.js";
import { elementAt } from "../dom/tree.js";

/** @param {Element} element @param {Point} point */
function guardHover(element, point) {
  let arrived = false;
  listenDuringAction(["pointerover", "pointermove"], (/** @type {Event} */ event) => {
    arrived ||= event.isTrusted && reaches(element, /** @type {Element} */ (event.composedPath()[0]));
  });
  expectInput(() => {
    // What the hover itself brings up may well lie over the element. Without a doctype, a bare :hover matches only links.
    if (arrived || surfaceOf(element).matches(":is(*):hover")) return;
    if (!element.isConnected) throw new OpError("detached", "the element was replaced as the pointer came");
    const hit = elementAt(point.x, point.y);
    throw reaches(element, hit) ? new OpError("not_delivered", "did not notice the pointer", { element }) : obstruction(element, hit);
  });
}

extensions.gesture = { guardHover };
