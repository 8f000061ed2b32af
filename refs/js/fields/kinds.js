// What kind of form field an element is, or stands for. Views and actions need this too; forms/ operates the fields.

const RADIOS = "input[type=radio], [role=radio]";
const DROPDOWN_WORDS = /select(?!ed)|drop-?down|combo|picker|chosen/i;
const WEEK_NUMBERS = "th, [role=rowheader], .cw, [class*=week-number], [class*=weekNumber], [class*=week-col]";
/** Inputs that the browser draws as parts or as a picker, and that therefore take no text. */
const PRESET_TYPES = /^(date|time|month|week|datetime-local|color|range)$/;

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

/** The day cells of each month in a box. Calendars share no markup, so one is known by its numbers, 1 to at least 28.
 * @param {Element} box @returns {Element[][]} */
function calendarGrids(box) {
  /** @type {Element[][]} */
  const grids = [];
  /** Prices and badges lie at another depth than the days that they are drawn among. @type {Map<number, Element[]>} */
  const runs = new Map();
  for (const cell of drawnWithin(box)) {
    const day = cell.childElementCount < 3 && Number(/^\s*(\d\d?)\s*$/.exec(drawnChildren(cell).map((node) => (node instanceof Text ? node.data : "")).join(""))?.[1]);
    if (!day || cell.matches(WEEK_NUMBERS) || !isVisible(cell)) continue;
    let depth = 0;
    closestDrawn(cell, () => void depth++);
    if (day === 1) runs.set(depth, []);
    const run = runs.get(depth);
    if (run?.length === day - 1 && run.push(cell) === 28) grids.push(run);
  }
  return grids;
}
