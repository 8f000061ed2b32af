// How a finding names an element: by a ref to act on, and by the markup to search the source for.

import { clip, squeeze } from "../base/strings.js";
import { CONTROL_SELECTOR } from "../dom/roles.js";
import { tagLabelOf } from "../dom/tag-label.js";
import { withRef } from "../model/refs.js";

/** @param {Element} element @param {string} [text] @returns {Partly<go.audit.Element>} */
export function culpritOf(element, text) {
  const { ref, name, guess } = withRef(element);
  return { ref, markup: tagLabelOf(element), text: clip(squeeze(text) || name || (guess && element.matches(CONTROL_SELECTOR) ? `~${guess}` : ""), 30) };
}
