// Notices a submit that the browser's validation blocks.

import { OpError } from "../base/errors.js";
import { isRendered } from "../dom/presence.js";
import { allOfTag } from "../dom/queries.js";
import { roleOf } from "../dom/roles.js";
import { isSecret } from "../dom/secrets.js";
import { shadowRoots } from "../dom/survey.js";
import { closestDrawn } from "../dom/tree.js";
import { currentAction, failAction, listenDuringAction, whenActionEnds } from "./action.js";

/** @param {HTMLInputElement} field */
function invalidForm(field) {
  const message = isSecret(field) ? "its value is missing or not accepted" : field.validationMessage;
  return new OpError("invalid_form", `is invalid, so the browser did not submit the form: ${JSON.stringify(message)}`, {
    element: field, hint: "correct that field, then submit again",
  });
}

/** Notices a submit that the browser's own validation blocks, which leaves no trace in the page but a bubble. */
export function watchValidation() {
  /** @type {HTMLFormElement | null} */
  let submitting = null;
  /** @param {Event} event */
  const note = (event) => {
    const target = /** @type {HTMLInputElement} */ (event.composedPath()[0]);
    if (event.type === "invalid") {
      if (!submitting || submitting.noValidate || target.form !== submitting) return;
      failAction(invalidForm(target));
    } else if (event.type === "submit") {
      const action = currentAction();
      if (action?.failure?.code === "invalid_form") action.failure = undefined;
      submitting = null;
    } else if (event instanceof KeyboardEvent) {
      if (event.key === "Enter" && target instanceof HTMLInputElement) submitting = target.form;
    } else {
      const button = /** @type {HTMLInputElement | null} */ (closestDrawn(target, (each) => each.matches?.("button, input")));
      if (button?.type === "submit" || button?.type === "image") submitting = button.form;
    }
  };
  listenDuringAction(["click", "keydown", "invalid", "submit"], note);
  // These two events do not leave a shadow root.
  for (const root of shadowRoots) {
    if (!root.querySelector("form")) continue;
    for (const type of ["invalid", "submit"]) {
      root.addEventListener(type, note, true);
      whenActionEnds(() => root.removeEventListener(type, note, true));
    }
  }
}

/**
 * Notices a button whose script calls reportValidity. That differs from a silent checkValidity in that the field then
 * gets focus. A field that the button itself brings up, as in a new dialog, has blocked nothing.
 */
export function watchScriptedValidation() {
  /** @type {Set<EventTarget>} */
  let wanting = new Set();
  /** @type {Set<EventTarget>} */
  const flagged = new Set();
  listenDuringAction(["pointerdown", "click", "invalid", "focusin"], (/** @type {Event} */ event) => {
    const target = /** @type {HTMLInputElement} */ (event.composedPath()[0]);
    if (event.type === "invalid") {
      if (wanting.has(target)) flagged.add(target);
    } else if (event.type === "focusin") {
      if (flagged.has(target)) failAction(invalidForm(target));
    } else {
      const onButton = event.type === "click" && closestDrawn(target, (each) => roleOf(each) === "button");
      wanting = new Set(onButton ? ["input", "select", "textarea"].flatMap(allOfTag).filter((field) => field.matches(":invalid") && isRendered(field)) : []);
      flagged.clear();
    }
  });
}
