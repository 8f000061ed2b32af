// What there is to say about one element.

/**
 * @typedef {object} Control
 * @property {number} [ref]
 * @property {string} role
 * @property {string} name
 * @property {string} [guess] stands in for a missing name
 * @property {string} [value]
 * @property {string} [placeholder]
 * @property {string[]} [states]
 * @property {string[]} [options] a select's choices, cut short if they are many
 * @property {string} [url]
 * @property {string} [context] its row's text, where the name alone would not tell it from others
 * @property {string} [day] the number drawn in a calendar's cell
 */

const NAME_LIMIT = 100;
const VALUE_LIMIT = 200;
const OPTIONS_SHOWN = 8;

/** Fields whose value is never shown, even after "show password" has changed their type. @type {WeakSet<Element>} */
const secretFields = new WeakSet();

/** Roles of our own, for what is operable although its markup does not say so. @type {WeakMap<Element, string>} */
const informalRoles = new WeakMap();

/** @param {Element} element */
function isSecret(element) {
  if (element instanceof HTMLInputElement && (element.type === "password" || element.autocomplete.endsWith("-password"))) {
    secretFields.add(element);
  }
  return secretFields.has(element);
}

/** @param {Element} element @param {string} [markupRole] @returns {Control} */
function describe(element, markupRole = roleOf(element)) {
  const formal = isControl(element, markupRole);
  const role = (!formal && informalRoles.get(element)) || markupRole || element.localName;
  let name = nameOf(element, markupRole);
  if (formal) roughNames.set(element, name);
  if (!name && !formal && role !== "scrollable") {
    // The controls inside a clickable row or an open dropdown have names of their own.
    const own = informalRoles.has(element) && textOf(element, NAME_LIMIT, CONTROL_SELECTOR);
    name = own || textOf(element, NAME_LIMIT) || squeeze(contentName(element, { subject: element }));
  }
  /** @type {Control} */
  const control = { role, name: clip(wording(name), NAME_LIMIT) };
  if (!hasWords(name)) {
    control.name = squeeze(withoutGlyphs(control.name));
    control.guess = guessName(element, role) || undefined;
  } else if (FIELD_ROLES.has(role)) {
    const label = untiedLabel(element, name);
    if (label && !includesText(name, label)) control.guess = clip(label, GUESS_LIMIT);
  }
  if (FIELD_ROLES.has(role) || element instanceof HTMLInputElement) describeField(element, control);
  const states = statesOf(element, role);
  if (states.length) control.states = states;
  return control;
}

/** @param {Element} field @param {Control} control */
function describeField(field, control) {
  const value = isSecret(field) ? "" : shownValue(field, control.role);
  const placeholder = squeeze(placeholderOf(field));
  if (value) control.value = clip(value, VALUE_LIMIT);
  else if (placeholder && placeholder !== control.name) control.placeholder = clip(placeholder, NAME_LIMIT);
  if (field instanceof HTMLSelectElement) {
    const offered = [...field.options].filter((option) => !option.hidden);
    const { length } = offered;
    control.options = offered.slice(0, length > OPTIONS_SHOWN ? 3 : length).map((option) => clip(option.label, 40));
    if (length > OPTIONS_SHOWN) control.options.push(`… ${length} in all`);
  }
}

/** The value that a person sees in a field. @param {Element} field @param {string} role @returns {string} */
function shownValue(field, role) {
  if (field instanceof HTMLSelectElement) return [...field.selectedOptions].map((option) => option.label).join(", ");
  if (field.matches(CODE_INPUTS)) return drawnCode(field);
  if (field instanceof HTMLTextAreaElement) return field.value;
  if (field instanceof HTMLInputElement) {
    if (field.type === "file") return [...(field.files ?? [])].map((file) => file.name).join(", ");
    return FIELD_ROLES.has(role) ? field.value : "";
  }
  if (isEditingHost(field)) return /** @type {HTMLElement} */ (field).innerText.replace(/\n+$/, "");
  const stated = field.getAttribute("aria-valuetext") ?? field.getAttribute("aria-valuenow");
  if (stated !== null || role === "listbox") return stated ?? "";
  // An open dropdown holds its options, which are not its value.
  const lists = [...field.querySelectorAll("[role=listbox], [role=menu]")].filter(isRendered);
  return squeeze(lists.reduce((text, list) => text.replace(textOf(list), ""), textOf(field)));
}

/** The word for each value of an ARIA attribute that is worth a word. @type {Map<string, Record<string, string>>} */
const ARIA_STATES = new Map(/** @type {[string, Record<string, string>][]} */ ([
  ["aria-checked", { true: "checked", mixed: "mixed" }],
  ["aria-selected", { true: "selected" }],
  ["aria-pressed", { true: "pressed", mixed: "mixed" }],
  ["aria-expanded", { true: "expanded", false: "collapsed" }],
  ["aria-current", { true: "current", page: "current", step: "current", date: "current", location: "current" }],
  ["aria-disabled", { true: "disabled" }],
  ["aria-readonly", { true: "readonly" }],
  ["aria-required", { true: "required" }],
  ["aria-invalid", { true: "invalid" }],
  ["draggable", { true: "draggable" }],
]));

/** @param {Element} element @param {string} role */
function statesOf(element, role) {
  const states = element.localName === "a" ? [] : nativeStates(element);
  for (const name of element.getAttributeNames()) {
    const state = ARIA_STATES.get(name)?.[element.getAttribute(name) ?? ""];
    if (typeof state === "string" && state !== role && !states.includes(state)) states.push(state);
  }
  if (role === "scrollable") states.push(...scrollStates(element));
  return states;
}

/** @param {Element} element */
function nativeStates(element) {
  const states = [];
  if (element instanceof HTMLInputElement) {
    if (isSecret(element)) states.push(element.type === "password" ? "password" : "secret", ...(element.value ? ["filled"] : []));
    else if (/^(date|time|month|week|datetime-local|color|file)$/.test(element.type)) states.push(element.type);
    if (element.type === "checkbox" && element.indeterminate) states.push("mixed");
    else if (element.checked) states.push("checked");
  }
  if (element.localName === "summary") states.push(element.parentElement?.hasAttribute("open") ? "expanded" : "collapsed");
  if (element.matches(":disabled")) states.push("disabled");
  if (element.matches("input, select, textarea")) {
    states.push(...["readonly", "required", "multiple"].filter((name) => element.hasAttribute(name)));
    if (element.matches(":user-invalid")) states.push("invalid");
  }
  return states;
}

/** In which directions a box has more to scroll to. @param {Element} box */
function scrollStates(box) {
  const { scrollTop, scrollLeft } = box;
  const more = {
    "more-above": scrollTop > 1 || (scrollTop <= 0 && isReversed(box) && box.scrollHeight - box.clientHeight + scrollTop > 1),
    "more-below": isReversed(box) ? scrollTop < -1 : box.scrollHeight - box.clientHeight - scrollTop > 1,
    "more-left": scrollLeft > 1,
    "more-right": box.scrollWidth - box.clientWidth - Math.abs(scrollLeft) > 1,
  };
  return Object.entries(more).filter(([, holdsMore]) => holdsMore).map(([state]) => state);
}

/** Whether a box starts at its bottom, as chat logs do. @param {Element} box */
function isReversed(box) {
  return styleOf(box).flexDirection === "column-reverse";
}
