// Answers questions about an element or the page, and changes nothing.

/** @typedef {{ref: number}} OfElement */

const EXCERPT_LIMIT = 200;

ops.element = (/** @type {OfElement} */ { ref }) => elementOf(ref);

ops.state = (/** @type {OfElement} */ { ref }) => {
  const element = elementOf(ref);
  const field = element instanceof HTMLLabelElement ? (element.control ?? element) : element;
  return {
    visible: isShown(element),
    enabled: !isDisabled(field),
    checked: checkedState(field),
    value: valueOf(field),
    labels: field instanceof HTMLSelectElement ? [...field.selectedOptions].map((option) => option.label) : [],
    secret: isSecret(field),
    inEditor: Boolean(element.closest(CODE_EDITORS) ?? element.querySelector(CODE_EDITORS)) && kindOf(fieldFor(element)) === "code",
    text: clip(isRendered(element) ? shownText(element, EXCERPT_LIMIT) : textOf(element, EXCERPT_LIMIT), EXCERPT_LIMIT),
  };
};

/** @param {Element} element @returns {boolean | undefined} */
function checkedState(element) {
  if (element instanceof HTMLInputElement && (element.type === "checkbox" || element.type === "radio")) return element.checked;
  const stated = element.getAttribute("aria-checked") ?? element.getAttribute("aria-pressed");
  if (stated !== null) return stated === "true";
  return /(checkbox|radio|switch)$/.test(roleOf(element)) ? false : undefined;
}

/** @param {Element} element @returns {string | undefined} */
function valueOf(element) {
  if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map((option) => option.value).join(",");
  if (element instanceof HTMLInputElement && element.type !== "file") return element.value;
  const role = roleOf(element);
  return FIELD_ROLES.has(role) || element instanceof HTMLInputElement ? shownValue(element, role) : undefined;
}

ops.corners = (/** @type {OfElement} */ { ref }) => {
  const { left, top, right, bottom } = surfaceOf(elementOf(ref)).getBoundingClientRect();
  return [{ x: left, y: top }, { x: right, y: top }, { x: right, y: bottom }, { x: left, y: bottom }];
};
