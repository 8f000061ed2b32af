// Tells Go how a field is operated.

import { defineOp } from "../base/ops.js";
import { LIBRARY } from "../dom/adapters.js";
import { styleOf } from "../dom/boxes.js";
import { frameIdOf } from "../dom/inspection.js";
import { isVisible } from "../dom/presence.js";
import { isDisabled, roleOf } from "../dom/roles.js";
import { isSecret } from "../dom/secrets.js";
import { isStyledInput, surfaceOf } from "../dom/surface.js";
import { drawnParent, windowOf } from "../dom/tree.js";
import { dateSegments, kindOf } from "../model/fields.js";
import { elementOf, withRef } from "../model/refs.js";
import { beginEdit, requireFocus } from "./fill.js";
import { codeBoxes, fieldFor, fieldsWithin, isReadOnly, suggests } from "./find.js";
import { announceEdit, holdField } from "./held.js";
import { notationOf } from "./locale.js";
import { traitsOf } from "./successors.js";
import { openerFacts, promisesCalendar, unmarkedKind } from "./unmarked.js";

// Says which field an element stands for, and how it is operated.
defineOp("forms.field", async ({ ref, fillLength, atCaret }) => {
  const element = elementOf(ref);
  const field = fieldFor(element);
  const frame = windowOf(field) ? frameIdOf(field) : undefined;
  const control = withRef(field);
  const face = faceOf(field, element);
  const kind = field.closest(LIBRARY.terminal) ? "terminal" : kindOf(field) || unmarkedKind(field);
  const input = field instanceof HTMLInputElement ? field : undefined;
  holdField(control.ref, field);
  const facts = {
    kind,
    frame,
    control,
    face: face === field ? control : withRef(face),
    parts: (kind === "segments" ? dateSegments(field) : codeBoxes(field)).map((part) => withRef(part)),
    type: input?.type,
    disabled: isDisabled(field),
    readOnly: isReadOnly(field),
    secret: isSecret(field),
    maxLength: input?.type === "number" ? -1 : (/** @type {HTMLInputElement} */ (field).maxLength ?? -1),
    suggests: suggests(field),
    hasCalendar: kind === "calendar" || promisesCalendar(field),
    opener: kind === "dropdown" ? openerFacts(field) : undefined,
    notation: notationOf(field),
    traits: traitsOf(field),
    isCell: roleOf(field) === "gridcell",
  };
  const isPlain = kind === "text" && facts.type !== "number" && !facts.parts.length && !facts.disabled && !facts.readOnly && window === top;
  const fits = fillLength !== undefined && (facts.maxLength < 0 || fillLength <= facts.maxLength);
  if (!isPlain || !fits) return facts;
  const begun = await beginEdit({ ref: control.ref, caret: atCaret ? "end" : "all" });
  requireFocus(field);
  announceEdit(control.ref);
  return { ...facts, begun };
});

/** What a person presses to use a field. @param {Element} field @param {Element} named the element that it was found by */
function faceOf(field, named) {
  if (isStyledInput(field)) return isVisible(surfaceOf(field)) ? field : named;
  const isBehindItsBox = field.matches("input[role=combobox][readonly]") && styleOf(field).opacity === "0";
  return (isBehindItsBox && drawnParent(field)) || field;
}

// The text of an editor that has a frame to itself.
defineOp("forms.editorInFrame", () => {
  const editors = [document.body, ...fieldsWithin(document.body)].filter((each) => kindOf(each) === "rich");
  return editors.length === 1 ? withRef(editors[0]) : null;
});
