// What an action may have changed without changing a line of the view.

import { inViewport } from "../dom/boxes.js";
import { followChanges } from "../dom/changes.js";
import { allOfTag } from "../dom/queries.js";
import { isShown } from "../dom/surface.js";
import { holds } from "../dom/tree.js";
import { views } from "./seen.js";

const TOUCHED_KEPT = 30;

/** The last elements that were added or restyled. @type {WeakRef<Element>[]} */
let touched = [];

/** @param {Node} node */
function noteTouched(node) {
  if (node instanceof Element && touched.push(new WeakRef(node)) > 2 * TOUCHED_KEPT) touched = touched.slice(TOUCHED_KEPT);
}

followChanges({
  changed(node, attribute) {
    if (attribute === "class" || attribute === "style" || attribute === "src" || node instanceof SVGElement) noteTouched(node);
    else if (!attribute && views.last.modal) noteTouched(node.parentElement && node instanceof Text ? node.parentElement : node);
  },
  added: noteTouched,
});

export function forgetTouched() {
  touched = [];
}

/** @param {Element[]} layers those of a modal */
export function unseenChange(layers) {
  if (allOfTag("canvas").some((canvas) => canvas.clientHeight > 40 && inViewport(canvas.getBoundingClientRect()) && isShown(canvas))) return "canvas";
  const seen = touched.flatMap((each) => each.deref() ?? []).filter(isShown);
  if (!seen.length) return undefined;
  return layers.length && !seen.some((element) => layers.some((layer) => holds(layer, element) || holds(element, layer))) ? "modal" : "look";
}
