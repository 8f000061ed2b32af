// Editing a field's text.

import { aimAt } from "../act/aim.js";
import { takeFocus } from "../act/keys.js";
import { nextFrame } from "../act/turns.js";
import { defineOp } from "../base/ops.js";
import { styleOf } from "../dom/boxes.js";
import { editContextOf } from "../dom/roles.js";
import { focusedElement, holds } from "../dom/tree.js";
import { kindOf } from "../model/fields.js";
import { elementOf } from "../model/refs.js";
import { watchEdit } from "./commit.js";
import { holdField } from "./held.js";
import { guardKeys, lostFocus } from "./key-guard.js";
import { heldText } from "./value.js";

defineOp("forms.beginEdit", beginEdit);

/** Checks that a person could reach a field, focuses it, and returns what it holds. @param {Ops["forms.beginEdit"]["args"]} args */
export async function beginEdit({ ref, caret }) {
  const field = elementOf(ref);
  holdField(ref, field);
  await aimAt(field);
  const earlierFocus = focusedElement();
  const hadFocus = holds(field, earlierFocus);
  const value = heldText(field);
  takeFocus(field);
  watchEdit(ref, field, earlierFocus);
  guardKeys(field);
  const input = field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement ? field : undefined;
  if (kindOf(field) === "text" && input && (caret === "all" || (caret && !hadFocus))) {
    input.select();
    // Unlike setSelectionRange, this also works in e-mail and number fields.
    if (caret === "end") getSelection()?.modify("move", "forward", "documentboundary");
  }
  const context = kindOf(field) === "rich" ? editContextOf(field) : undefined;
  if (context && (caret === "all" || (caret && !hadFocus))) context.updateSelection(caret === "all" ? 0 : context.text.length, context.text.length);
  return { value, hadFocus };
}

defineOp("forms.keepsFocus", ({ ref }) => requireFocus(elementOf(ref)));

/** Refuses unless the field still has focus, so that text never goes to another. @param {Element} field */
export function requireFocus(field) {
  if (!holds(field, focusedElement())) throw lostFocus("not_focusable", field, focusedElement());
}

// What the browser would make of a value in an input like this one, which is left untouched.
defineOp("forms.tryValue", ({ ref, text }) => {
  const { type, min, max, step, defaultValue } = /** @type {HTMLInputElement} */ (elementOf(ref));
  const trial = Object.assign(document.createElement("input"), { min, max, step, defaultValue, type });
  trial.value = text;
  return { value: trial.value, min, max, step };
});

// Sets a value as the browser's own picker does. Frameworks that wrap the value property do so in their own world only.
// A slider is set one step short, and the key that makes that step is returned.
defineOp("forms.setValue", ({ ref, text }) => {
  const input = /** @type {HTMLInputElement} */ (elementOf(ref));
  const old = input.value;
  input.value = text;
  if (input.type !== "range" || input.step === "any" || old === text) {
    announceChange(input);
    return "";
  }
  const rises = Number(text) > Number(old);
  input.stepUp(rises ? -1 : 1);
  if (input.value !== old) input.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  // In vertical writing the arrows follow the track, which runs downward unless its direction is turned.
  const { writingMode, direction } = styleOf(input);
  return rises === (writingMode === "horizontal-tb" || direction === "rtl") ? "ArrowUp" : "ArrowDown";
});

/** @param {Element} field */
export function announceChange(field) {
  field.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  field.dispatchEvent(new Event("change", { bubbles: true }));
}

defineOp("forms.nextFrame", async () => void await nextFrame());

// Leaves a field as Tab would, which is when the page hears of its change.
defineOp("forms.leaveField", () => /** @type {HTMLElement | null} */ (focusedElement())?.blur?.());
