// Watches an Enter that is meant to submit a form with the value that its field holds.

import { listenDuringAction, whenActionEnds } from "../act/action.js";
import { defineOp } from "../base/ops.js";
import { changes, noticeChanges } from "../dom/changes.js";
import { rootOf } from "../dom/tree.js";
import { kindOf } from "../model/fields.js";
import { fieldNow } from "./held.js";
import { guardKeys } from "./key-guard.js";
import { tookTagBack, watchForTag } from "./tags.js";
import { heldText } from "./value.js";

/** @type {{idle?: {reason: string, event: Event, changes: number}, rewritten?: {from: string, to: string}, atKey?: {changes: number, value: string, url: string}, submitted?: boolean}} */
let enter = {};

defineOp("forms.watchEnter", ({ ref }) => {
  const meant = /** @type {HTMLInputElement | undefined} */ (fieldNow(ref));
  if (meant) guardKeys(meant, (other) => submitsAlike(meant, /** @type {HTMLInputElement} */ (other)));
  if (meant) watchForTag(meant);
  const watched = (enter = /** @type {typeof enter} */ ({}));
  whenActionEnds(() => (enter = {}));
  /** @type {HTMLInputElement | undefined} */
  let field;
  /** @type {string | undefined} */
  let committed;
  const stop = listenDuringAction(["keydown", "change", "click", "submit", "keyup"], (/** @type {KeyboardEvent} */ event) => {
    const [target] = event.composedPath();
    if (event.type === "keydown" && meant) {
      noticeChanges();
      watched.atKey = { changes: changes.count, value: heldText(meant), url: location.href };
    }
    watched.submitted ||= event.type === "submit" || event.type === "click";
    if (event.type === "keydown" && target instanceof HTMLInputElement) {
      field = target;
      const reason = target.form && whyEnterIsIdle(target.form);
      if (reason) watched.idle = { reason, event, changes: changes.count };
    } else if (event.type === "change" && target === field) {
      committed = field.value;
    } else if (event.type === "keyup") {
      stop();
    } else if (field && (event.type === "submit" || event.type === "click")) {
      watched.idle = undefined;
      // Enter commits the field first, and a page may then clamp it. Only what the browser itself sends is held back.
      if (!event.isTrusted || committed === undefined || committed === field.value || !field.value) return void (committed = undefined);
      watched.rewritten = { from: committed, to: field.value };
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  });
});

/** Whether Enter does the same elsewhere: in the form's next field, on its button, or in a box that took the text over.
 * @param {HTMLInputElement} field @param {HTMLInputElement} other */
function submitsAlike(field, other) {
  const inForm = Boolean(field.form) && other.form === field.form;
  return (inForm && other.type === "submit") || (other.localName === "input" && kindOf(other) === "text" && (inForm || other.value === field.value));
}

/** Why the browser makes no submit of Enter in a form's field, if it does not. @param {HTMLFormElement} form */
function whyEnterIsIdle(form) {
  const members = [...rootOf(form).querySelectorAll("button, input")].map((each) => /** @type {HTMLInputElement} */ (each))
    .filter((each) => each.form === form);
  const button = members.find(({ type }) => type === "submit" || type === "image");
  if (button) return button.matches(":disabled") ? "disabled" : undefined;
  return members.filter((each) => kindOf(each) === "text").length > 1 ? "no_button" : undefined;
}

// An Enter counts as idle until the page does something about it.
defineOp("forms.enterOutcome", ({ ref }) => {
  const { idle, rewritten, atKey, submitted } = enter;
  const field = fieldNow(ref);
  return {
    rewritten,
    takenBack: tookTagBack(),
    idle: idle && !idle.event.defaultPrevented && idle.changes === changes.count ? idle.reason : undefined,
    unanswered: !submitted && atKey?.changes === changes.count && atKey.url === location.href && field !== undefined && atKey.value === heldText(field),
  };
});
