// Tells Go how a field is operated, and what it holds.

import { defineOp } from "../base/ops.js";
import { LIBRARY } from "../dom/adapters.js";
import { isMarkedAs } from "../dom/hints.js";
import { isVisible } from "../dom/presence.js";
import { isDisabled, roleOf } from "../dom/roles.js";
import { isSecret } from "../dom/secrets.js";
import { isStyledInput, surfaceOf } from "../dom/surface.js";
import { drawnParent } from "../dom/tree.js";
import { dateSegments, kindOf } from "../model/fields.js";
import { elementOf, withRef } from "../model/refs.js";
import { beginEdit } from "./fill.js";
import { codeBoxes, fieldFor } from "./find.js";
import { fieldNow, holdField, keepRefsOfEditedRow } from "./held.js";
import { endKeyGuard } from "./key-guard.js";
import { unmarkedKind } from "./unmarked.js";
import { heldText } from "./value.js";

/** @param {Element} field */
export function isReadOnly(field) {
  return field.matches(`input[readonly], textarea[readonly], [aria-readonly=true], ${LIBRARY.readOnly}`);
}

// Says which field an element stands for, and how it is operated.
defineOp("forms.field", async ({ ref, fillLength }) => {
  const element = elementOf(ref);
  const field = fieldFor(element);
  const control = withRef(field);
  const face = isStyledInput(field) && !isVisible(surfaceOf(field)) ? element : field;
  const kind = kindOf(field) || unmarkedKind(field);
  const input = field instanceof HTMLInputElement ? field : undefined;
  holdField(control.ref, field);
  const facts = {
    kind,
    control,
    face: face === field ? control : withRef(face),
    parts: (kind === "segments" ? dateSegments(field) : codeBoxes(field)).map((part) => withRef(part)),
    type: input?.type,
    disabled: isDisabled(field),
    readOnly: isReadOnly(field),
    secret: isSecret(field),
    maxLength: input?.type === "number" ? -1 : (/** @type {HTMLInputElement} */ (field).maxLength ?? -1),
    suggests: field.matches("[role=combobox], [aria-autocomplete=list], [aria-autocomplete=both]") && !input?.list,
    hasCalendar: kind === "calendar" || [field, drawnParent(field)].some((each) => isMarkedAs(each, "datePicker") || each?.matches(LIBRARY.datePicker)) || /^(dialog|grid)$/.test(field.ariaHasPopup ?? ""),
    mac: navigator.platform.startsWith("Mac"),
  };
  const isPlain = kind === "text" && facts.type !== "number" && !facts.parts.length && !facts.disabled && !facts.readOnly && window === top;
  const fits = fillLength !== undefined && (facts.maxLength < 0 || fillLength <= facts.maxLength);
  return { ...facts, begun: isPlain && fits ? await beginEdit({ ref: control.ref, caret: "all" }) : undefined };
});

// Reads a field back. After a navigation there is nothing to read.
defineOp("forms.readField", ({ ref }) => {
  endKeyGuard();
  const field = fieldNow(ref);
  if (!field) return { gone: true };
  keepRefsOfEditedRow(ref);
  const input = /** @type {HTMLInputElement} */ (field);
  const boxes = codeBoxes(field);
  const value = heldText(field);
  return {
    value,
    joined: boxes.length ? boxes.map((box) => box.value).join("") : undefined,
    control: field.isConnected ? withRef(field) : undefined,
    before: value.slice(0, input.selectionStart ?? undefined),
    after: input.selectionEnd == null ? "" : value.slice(input.selectionEnd),
    caretHidden: input.selectionEnd === null,
    min: parseFloat(field.ariaValueMin ?? ""),
    max: parseFloat(field.ariaValueMax ?? ""),
    vertical: field.ariaOrientation === "vertical" || roleOf(field) === "spinbutton",
  };
});
