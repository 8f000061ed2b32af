// Tells Go how a field is operated, and what it holds.

/** @param {Element} field */
function isReadOnly(field) {
  return field.matches("input[readonly], textarea[readonly], [aria-readonly=true], .cm-content[contenteditable=false]");
}

/** Says which field an element stands for, and how it is operated. */
ops.field = (/** @type {OfElement} */ { ref }) => {
  const element = elementOf(ref);
  const field = fieldFor(element);
  const control = present(field);
  const face = isStyledInput(field) && !isVisible(surfaceOf(field)) ? element : field;
  const kind = kindOf(field) || unmarkedKind(field);
  const input = field instanceof HTMLInputElement ? field : undefined;
  holdField(Number(control.ref), field);
  return {
    kind,
    control,
    face: face === field ? control : present(face),
    parts: (kind === "segments" ? dateSegments(field) : codeBoxes(field)).map((part) => present(part)),
    type: input?.type,
    disabled: isDisabled(field),
    readOnly: isReadOnly(field),
    secret: isSecret(field),
    maxLength: input?.type === "number" ? -1 : (/** @type {HTMLInputElement} */ (field).maxLength ?? -1),
    suggests: field.matches("[role=combobox], [aria-autocomplete=list], [aria-autocomplete=both]") && !input?.list,
    hasCalendar: kind === "calendar" || isMarkedAs(field, /date-?picker|flatpickr|calendar/i) || /^(dialog|grid)$/.test(field.ariaHasPopup ?? ""),
    mac: navigator.platform.startsWith("Mac"),
  };
};

/** The text in a field. Of a code editor this is only the part that is drawn. @param {Element} field @returns {string} */
function heldText(field) {
  const kind = kindOf(field);
  if (kind === "rich") return editedText(field);
  if (kind === "stepper") return field.ariaValueNow ?? "";
  if (kind === "segments") return dateSegments(field).map((part) => (part.ariaValueNow ?? "").padStart(2, "0")).join("-");
  if (field.matches(RADIOS) || kind === "toggle") return field.matches(":indeterminate[type=checkbox], [aria-checked=mixed]") ? "mixed" : String(checkedState(field));
  return valueOf(field) ?? shownValue(field, "");
}

/** Reads a field back. After a navigation there is nothing to read. */
ops.readField = (/** @type {OfElement} */ { ref }) => {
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
    control: field.isConnected ? present(field) : undefined,
    before: value.slice(0, input.selectionStart ?? undefined),
    after: input.selectionEnd == null ? "" : value.slice(input.selectionEnd),
    caretHidden: input.selectionEnd === null,
    min: parseFloat(field.ariaValueMin ?? ""),
    max: parseFloat(field.ariaValueMax ?? ""),
    vertical: field.ariaOrientation === "vertical" || roleOf(field) === "spinbutton",
  };
};
