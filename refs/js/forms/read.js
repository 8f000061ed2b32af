// Reads a field back.

import { defineOp } from "../base/ops.js";
import { roleOf } from "../dom/roles.js";
import { entriesByRef, withRef } from "../model/refs.js";
import { contentsOf, contentsOfDroppedRow, fieldNow, keepRefsOfEditedRow } from "./held.js";
import { endKeyGuard, guardKeysOf } from "./key-guard.js";

defineOp("forms.readField", ({ ref }) => readField(ref));

defineOp("forms.readAndGuard", ({ ref }) => {
  const reading = readField(ref);
  guardKeysOf(ref);
  return reading;
});

/** @param {number} ref @returns {Partly<go.forms.Reading>} */
export function readField(ref) {
  endKeyGuard();
  const field = fieldNow(ref);
  if (!field) return entriesByRef.has(ref) ? (contentsOfDroppedRow(ref) ?? { untraceable: true }) : { replaced: true };
  keepRefsOfEditedRow(ref);
  const input = /** @type {HTMLInputElement} */ (field);
  const { value, joined } = contentsOf(ref, field);
  return {
    value,
    joined,
    control: field.isConnected ? withRef(field) : undefined,
    before: value.slice(0, input.selectionStart ?? undefined),
    after: input.selectionEnd == null ? "" : value.slice(input.selectionEnd),
    caretHidden: input.selectionEnd === null,
    min: parseFloat(field.ariaValueMin ?? ""),
    max: parseFloat(field.ariaValueMax ?? ""),
    vertical: field.ariaOrientation === "vertical" || roleOf(field) === "spinbutton",
  };
}
