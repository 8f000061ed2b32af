// Focus, and confirmation that keys reached the page.

import { OpError } from "../base/errors.js";
import { defineOp } from "../base/ops.js";
import { frameIdOf } from "../dom/inspection.js";
import { secretFields } from "../dom/secrets.js";
import { focusedElement, holds, windowOf } from "../dom/tree.js";
import { markOf } from "../locate/find.js";
import { elementOf, withRef } from "../model/refs.js";
import { expectInput, listenDuringAction, markActedOn } from "./action.js";

/** Focuses an element, or refuses. @param {Element} element */
export function takeFocus(element) {
  const target = element instanceof HTMLLabelElement ? (element.control ?? element) : element;
  const before = focusedElement();
  if (!holds(target, before) || !document.hasFocus()) {
    if (window !== top) focus();
    /** @type {HTMLElement} */ (target).focus?.({ preventScroll: true });
  }
  const other = focusedElement();
  if (!holds(target, other)) {
    const passesOn = target.isConnected && other && other !== before && other !== document.body;
    throw new OpError("not_focusable", passesOn ? "passes the focus on to" : "does not take focus", passesOn ? { element, other, offers: [other], lasting: true } : { element });
  }
  markActedOn(target);
}

defineOp("keys.focus", ({ ref }) => takeFocus(elementOf(ref)));

defineOp("keys.focused", ({ expectKeys, marking }) => {
  const element = focusedElement();
  if (element && windowOf(element)) return { frame: frameIdOf(element) };
  const onControl = element && element !== document.body && element !== document.documentElement;
  const control = onControl ? withRef(element) : undefined;
  const mark = control && markOf(control.ref, marking);
  if (expectKeys) guardKey();
  if (onControl && expectKeys) markActedOn(element);
  return { control, mark };
});

function guardKey() {
  let arrived = false;
  listenDuringAction(["keydown", "keyup"], (/** @type {Event} */ event) => (arrived ||= event.isTrusted));
  expectInput(() => {
    if (!arrived) throw new OpError("not_delivered", "the key did not reach the page", { lasting: true, hint: "tabwire click TARGET    # gives it focus" });
  });
}

defineOp("keys.focusFrame", () => {
  if (!document.hasFocus()) focus();
});

// Marks the field, unless the secret may not come here, and returns the document's origin for Go to judge.
defineOp("keys.expectSecret", ({ ref, confined, origins }) => {
  if (ref && (!confined || origins?.includes(window.origin))) {
    const element = elementOf(ref);
    const field = element instanceof HTMLLabelElement ? (element.control ?? element) : element;
    for (const each of [field, ...field.querySelectorAll("input, textarea")]) secretFields.add(each);
  }
  return window.origin;
});
