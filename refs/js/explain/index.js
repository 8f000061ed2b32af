// The bundle that says why something failed.

import "../core.js";
import { OpError } from "../base/errors.js";
import { extensions } from "../base/ops.js";
import { styleOf } from "../dom/boxes.js";
import { isVisible } from "../dom/presence.js";
import { CONTROL_SELECTOR } from "../dom/roles.js";
import { closestDrawn, drawnParent, holds } from "../dom/tree.js";
import { heirOrFailure } from "../locate/stale-refs.js";
import { DIALOG_SELECTOR, modalLayers } from "../model/modal.js";

extensions.explain = { obstruction: whatIsInTheWay, staleRef: heirOrFailure };

/** @param {Element} element @param {Element | null} [hit] */
function whatIsInTheWay(element, hit) {
  if (!hit) return new OpError("out_of_reach", "cannot be scrolled into view", { element });
  const [modal] = modalLayers().filter((layer) => layer.matches(DIALOG_SELECTOR) || layer.querySelector(CONTROL_SELECTOR));
  let cover = modal && !holds(modal, element) ? (modal.querySelector(DIALOG_SELECTOR) ?? modal) : undefined;
  if (!modal && closestDrawn(element, (each) => each.hasAttribute("inert"))) return new OpError("out_of_reach", "is inert", { element });
  if (!cover && holds(hit, element)) {
    const why = styleOf(element).pointerEvents === "none" ? "ignores the pointer" : "is cut off or inert";
    return new OpError("out_of_reach", why, { element });
  }
  // The whole banner says more than the paragraph of it that happens to lie here.
  for (let box = /** @type {Element | null} */ (hit); !modal && box && !holds(box, element); box = drawnParent(box)) {
    if (box === hit || styleOf(box).position !== "static") cover = box;
  }
  cover ??= hit;
  const offers = [...cover.querySelectorAll("button, [role=button], input[type=submit]")].filter(isVisible).slice(0, 4);
  return new OpError("covered", "is covered by", { element, other: cover, offers });
}
