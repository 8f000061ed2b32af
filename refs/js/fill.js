// Replacing a field's value.

/** Focuses a field and selects all that it holds. */
ops.beginFill = (/** @type {{ref: number}} */ { ref }) => {
  const element = elementOf(ref);
  const isText = element instanceof HTMLTextAreaElement || (element instanceof HTMLInputElement && FIELD_ROLES.has(roleOf(element)));
  if (!isText) throw new Refusal("not_editable", "is not a text field", { element, lasting: true });
  if (element.readOnly) throw new Refusal("readonly", "is read-only", { element });
  takeFocus(element);
  element.select();
};

ops.filledValue = (/** @type {{ref: number}} */ { ref }) => {
  const element = /** @type {HTMLInputElement} */ (elementOf(ref));
  return { value: element.value, control: present(element) };
};
