// Which form field an element stands for, and what that field holds.

const CODE_EDITORS = ".cm-editor, .CodeMirror, .monaco-editor, .ace_editor";
const CODE_INPUTS = ".cm-content, .native-edit-context, textarea.inputarea, .CodeMirror > div > textarea, .CodeMirror-code[contenteditable], .ace_text-input";
const RADIOS = "input[type=radio], [role=radio]";
const DROPDOWN_WORDS = /select(?!ed)|drop-?down|combo|picker|chosen/i;
/** Inputs that the browser draws as parts or as a picker, and that therefore take no text. */
const PRESET_TYPES = /^(date|time|month|week|datetime-local|color|range)$/;

/** The fields of the action under way, held so that one which leaves the page can still be read. @type {Map<number, Element>} */
const heldFields = new Map();

/** How an element is operated, as forms.kind names it, or "" if it is no field. @param {Element} element */
function kindOf(element) {
  const role = roleOf(element);
  if (element.matches(CODE_INPUTS)) return "code";
  if (element.matches(RADIOS) || role === "menuitemradio") return "radio";
  if (checkedState(element) !== undefined) return "toggle";
  if (element instanceof HTMLSelectElement) return "select";
  if (element instanceof HTMLInputElement) {
    if (element.type === "file") return "file";
    return PRESET_TYPES.test(element.type) ? "preset" : FIELD_ROLES.has(role) ? "text" : "";
  }
  if (element instanceof HTMLTextAreaElement) return "text";
  if (role === "slider" || role === "spinbutton") return "stepper";
  if (isEditingHost(element) || (element === document.body && document.designMode === "on")) return "rich";
  if (role === "listbox") return "list";
  if (role === "radiogroup") return "radios";
  if (role === "group" && dateSegments(element).length) return "segments";
  return role === "combobox" ? "dropdown" : "";
}

/** The elements drawn inside one, through shadow roots and slots. @param {Element} box @returns {Generator<Element>} */
function* drawnWithin(box) {
  for (const child of drawnChildren(box)) {
    if (!(child instanceof Element)) continue;
    yield child;
    yield* drawnWithin(child);
  }
}

/** The outermost fields inside a box that a person could use. @param {Element} box */
function fieldsWithin(box) {
  const fields = [...drawnWithin(box)].filter((each) => kindOf(each) && !isUnderstudy(each));
  return fields.filter((field) => !closestDrawn(drawnParent(field), (each) => each !== box && holds(box, each) && kindOf(each)));
}

/** Whether a native control only carries the value of a widget that is drawn in its place. @param {Element} field */
function isUnderstudy(field) {
  if (field.matches('[aria-hidden=true][tabindex="-1"], .ime-text-area')) return true;
  return !isRendered(surfaceOf(field)) && !isStyledInput(field);
}

/** The field that is meant by its label, by a part of it, or by a wrapper around it alone. @param {Element} element @returns {Element} */
function fieldFor(element) {
  if (element instanceof HTMLLabelElement && element.control) return fieldFor(element.control);
  const code = element.matches(CONTROL_SELECTOR) ? null : element.closest(CODE_EDITORS)?.querySelector(CODE_INPUTS);
  if (code) return code;
  if (kindOf(element)) {
    if (!isUnderstudy(element)) return element;
    const around = closestDrawn(drawnParent(element), kindOf);
    const beside = [element.nextElementSibling, element.previousElementSibling].flatMap((box) => (box ? [box, ...fieldsWithin(box)] : []));
    const stated = beside.find((each) => each.matches("[role=combobox], [role=checkbox], [role=switch]") && !each.matches("input"));
    const next = element instanceof HTMLSelectElement ? element.nextElementSibling : null;
    return around ?? stated ?? (next && !kindOf(next) && DROPDOWN_WORDS.test(next.className) ? next : element);
  }
  if (element.matches(`${CONTROL_SELECTOR}, form, main, body, html`)) return element;
  const around = closestDrawn(element, kindOf);
  // Filling one paragraph must not replace the document around it.
  if (around && kindOf(around) === "rich" && textOf(around) !== textOf(element)) return element;
  if (around && !/^(list|radios)$/.test(kindOf(around))) return around;
  const inside = fieldsWithin(element);
  const isOneField = inside.length === 1 || (inside.length > 1 && inside.length === codeBoxes(inside[0]).length);
  return isOneField && !calendarGrids(element).length ? inside[0] : element;
}

/** The box that a widget draws around an input that it tucks away: an editor, or a dropdown. @param {Element} field */
function widgetFace(field) {
  if (field.localName === "textarea" || field.localName === "div") return field.matches(CODE_INPUTS) ? field.closest(CODE_EDITORS) : null;
  if (field.localName !== "input" || field.role !== "combobox" || !isRendered(field)) return null;
  return closestDrawn(field, (each) => each.getBoundingClientRect().width > 8);
}

/** The input of a code editor that draws its text apart from it. @param {Element} element */
function codeInputOf(element) {
  return element.matches(".CodeMirror, .monaco-editor, .ace_editor") ? element.querySelector(CODE_INPUTS) : null;
}

/** The lines that a code editor has drawn, which in a long text are only those in view. @param {Element} input */
function drawnCode(input) {
  const lines = [...surfaceOf(input).querySelectorAll(".cm-line, .CodeMirror-line, .view-line, .ace_line")];
  return lines.map((line) => ({ top: line.getBoundingClientRect().top, text: line.textContent ?? "" }))
    .sort((one, other) => one.top - other.top).map(({ text }) => text).join("\n").replaceAll("\u00a0", " ").replaceAll("\u200b", "");
}

/** The row of one-character boxes that an input is part of, if it is. @param {Element} field @returns {HTMLInputElement[]} */
function codeBoxes(field) {
  /** @param {Element} input */
  const isBox = (input) => input instanceof HTMLInputElement && kindOf(input) === "text" &&
    (input.maxLength === 1 || (input.offsetWidth > 0 && input.offsetWidth < 1.3 * input.offsetHeight));
  if (!isBox(field)) return [];
  /** @type {Element[]} */
  let boxes = [];
  for (let row = drawnParent(field), level = 0; row && level < 4 && boxes.length < 4; row = drawnParent(row), level++) {
    const inputs = fieldsWithin(row);
    if (inputs.every(isBox) || !boxes[1]) boxes = inputs.filter(isBox);
  }
  return boxes.length > 2 ? /** @type {HTMLInputElement[]} */ (boxes) : [];
}

/** The year, month and day of a date field that is drawn as three parts. @param {Element} group */
function dateSegments(group) {
  const parts = [...group.querySelectorAll("[role=spinbutton]")];
  const ordered = [/^\d{4,}$/, /^12$/, /^(28|29|30|31)$/].flatMap((most) => parts.filter((part) => most.test(part.ariaValueMax ?? "")));
  return parts.length === 3 && ordered.length === 3 ? ordered : [];
}

/** @param {Element} field */
function isReadOnly(field) {
  return field.matches("input[readonly], textarea[readonly], [aria-readonly=true], .cm-content[contenteditable=false]");
}

/** Whether something in an element's markup, or just around it, matches. @param {Element} element @param {RegExp} words */
function isMarkedAs(element, words) {
  const parent = drawnParent(element);
  return [element, parent].some((each) => each && words.test(`${each.localName} ${each.id} ${each.getAttribute("class")}`));
}

/** Says which field an element stands for, and how it is operated. */
ops.field = (/** @type {OfElement} */ { ref }) => {
  const element = elementOf(ref);
  const field = fieldFor(element);
  const control = present(field);
  const face = isStyledInput(field) && !isVisible(surfaceOf(field)) ? element : field;
  const kind = kindOf(field) || unmarkedKind(field);
  const input = field instanceof HTMLInputElement ? field : undefined;
  heldFields.set(Number(control.ref), field);
  whenActionEnds(() => heldFields.clear());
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

/** What an element without a field's role may yet be. A plain button or link is never pressed on the off chance. @param {Element} element */
function unmarkedKind(element) {
  if (element.matches("h1, h2, h3, h4, h5, h6, form, main, body, html")) return "";
  if (calendarGrids(element).length) return "calendar";
  const inside = fieldsWithin(element);
  if (closestDrawn(element, isEditingHost)) return "";
  if (inside.length > 1) return inside.every((each) => each.matches(RADIOS)) ? "radios" : "";
  const opens = element.matches("summary, [aria-haspopup]:not([aria-haspopup=false]), [aria-expanded], [popovertarget]");
  if (opens || isMarkedAs(element, DROPDOWN_WORDS)) return "dropdown";
  const reacts = informalRoles.has(element) || element.matches("[tabindex], [onclick]") || getComputedStyle(element).cursor === "pointer";
  return reacts && !element.matches(CONTROL_SELECTOR) ? "dropdown" : "";
}

/** A field after input: itself, what a re-render has put in its place, or the removed node. @param {number} ref */
function fieldNow(ref) {
  const entry = entriesByRef.get(ref);
  const field = heldFields.get(ref) ?? entry?.element.deref();
  if (!entry || !field || field.isConnected) return field;
  return replacementOf(entry.identity) ?? (field.id && !entry.identity.row ? document.getElementById(field.id) : null) ?? field;
}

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
  const field = fieldNow(ref);
  if (!field) return { gone: true };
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
