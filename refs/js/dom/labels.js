// The labels that the markup ties to a field.

import { untilChanged } from "./caches.js";
import { rootOf } from "./tree.js";

const labelsByControl = untilChanged((/** @type {Document | ShadowRoot} */ root) => {
  const labels = root instanceof Document ? root.getElementsByTagName("label") : root.querySelectorAll("label");
  return Map.groupBy(labels, (label) => label.control);
});

/** An element's labels. Its own list of them searches the whole page, which for every control is quadratic. @param {Element} element */
export function tiedLabels(element) {
  return labelsByControl(rootOf(element)).get(/** @type {HTMLElement} */ (element)) ?? [];
}

/** @param {Element} element */
export function isLabelable(element) {
  return "labels" in Object.getPrototypeOf(element);
}
