// The data-ref attributes of a snapshot. A page may save its own markup, so they come off before it can act on any input.

import { defineOp } from "../base/ops.js";
import { unnoticed } from "../dom/changes.js";
import { queryAll } from "../dom/queries.js";
import { focusedElement, windowOf } from "../dom/tree.js";
import { entriesByRef } from "../model/refs.js";

const INPUTS = ["pointerdown", "keydown", "beforeinput", "input", "change", "click", "drop", "submit", "pagehide"];
/** Tells the other documents of this origin, which can read this one's markup. */
const UNSTAMP = "tabwire:unstamp";

/** By the attribute's value. @type {Map<string, WeakRef<Element>>} */
const stamped = new Map();
/** @type {AbortController | undefined} */
let listening;

defineOp("query.stamp", ({ refs }) => {
  // A frame of another origin would not hear of input to the page around it, which can still ask for its markup.
  if (!isSameOrigin(top ?? window)) return;
  // A page with attributes of this name may count or select them, so it gets none of ours.
  if (queryAll("[data-ref]").some((element) => !isStamp(element.getAttribute("data-ref")))) return;
  unnoticed(() => {
    for (const ref of refs) {
      const reference = entriesByRef.get(ref)?.element;
      const element = reference?.deref();
      if (!reference || !element || document.designMode === "on" || element.closest("[contenteditable]")) continue;
      stamped.set(`e${ref}`, reference);
      if (element.getAttribute("data-ref") !== `e${ref}`) element.setAttribute("data-ref", `e${ref}`);
    }
  });
  if (listening) return;
  listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  const unstampAll = () => unstampEverywhere(top ?? window);
  for (const type of INPUTS) addEventListener(type, unstampAll, options);
  // Of input to such a frame, this document sees only the focus go there.
  addEventListener("blur", ({ target }) => target === window && windowOf(focusedElement() ?? document.documentElement) && unstampAll(), options);
  addEventListener(UNSTAMP, unstamp, options);
});

/** @param {string | null} value of a data-ref attribute */
export function isStamp(value) {
  return stamped.has(value ?? "");
}

/** A window of another origin hides its prototype. @param {Window} view */
function isSameOrigin(view) {
  return Object.getPrototypeOf(view) !== null;
}

/** @param {Window} view */
function unstampEverywhere(view) {
  // A frame that tabwire never entered lacks the aliases of its members.
  if (isSameOrigin(view)) dispatchEvent.call(view, new Event(UNSTAMP));
  for (let i = 0; i < view.length; i++) unstampEverywhere(view[i]);
  unstamp();
}

function unstamp() {
  if (!listening) return;
  listening.abort();
  listening = undefined;
  // The page may have copied a stamped element, or put one aside.
  const elements = [...queryAll("[data-ref]"), ...[...stamped.values()].flatMap((reference) => reference.deref() ?? [])];
  unnoticed(() => elements.forEach((element) => isStamp(element.getAttribute("data-ref")) && element.removeAttribute("data-ref")));
  stamped.clear();
}

/** @param {string} html */
export function withoutStamps(html) {
  return html.replace(/ data-ref="(e\d+)"/g, (attribute, value) => (isStamp(value) ? "" : attribute));
}
