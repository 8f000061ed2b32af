// Finds the buttons that could submit a form. Go chooses among them.

import { defineOp } from "../base/ops.js";
import { drawnWithin } from "../dom/descendants.js";
import { isVisible } from "../dom/presence.js";
import { roleOf } from "../dom/roles.js";
import { closestDrawn, drawnParent, holds, rootOf } from "../dom/tree.js";
import { modalLayers } from "../model/modal.js";
import { elementOf, withRef } from "../model/refs.js";
import { fieldNow } from "./held.js";

defineOp("forms.submitters", ({ ref }) => {
  const field = fieldNow(ref) ?? elementOf(ref);
  const form = /** @type {HTMLInputElement} */ (field).form ?? closestDrawn(field, (each) => each instanceof HTMLFormElement);
  /** @param {Element} button */
  const isUsable = (button) => roleOf(button) === "button" && isVisible(button) && !button.ariaHasPopup;
  const own = form instanceof HTMLFormElement ? [...rootOf(form).querySelectorAll("button, input")].filter((each) => {
    const { type, form: owner } = /** @type {HTMLInputElement} */ (each);
    return owner === form && (type === "submit" || type === "image") && isUsable(each);
  }) : [];
  // A modal often has its buttons below the form that they submit.
  const modal = form && !own.length ? modalLayers().find((layer) => holds(layer, form)) : undefined;
  /** @param {Element} button */
  const isOurs = (button) => !modal || (/** @type {HTMLButtonElement} */ (button).form ?? form) === form;
  const box = own.length ? null : (modal ?? form ?? closestDrawn(drawnParent(field), (each) => [...drawnWithin(each)].some(isUsable)));
  const buttons = box ? [...drawnWithin(box)].filter(isUsable).filter(isOurs) : own;
  return buttons.slice(0, 20).map((button) => ({
    ...withRef(button),
    submits: !box || button.matches("[type=submit]"),
    stated: button.matches("[type=submit], [type=image]"),
  }));
});
