// The fields whose value is never shown.

/** Fields whose value is never shown, even after "show password" has changed their type. @type {WeakSet<Element>} */
export const secretFields = new WeakSet();

/** @param {Element} element */
export function isSecret(element) {
  // A dropdown asks for a new password only to keep the browser's suggestions off.
  if (element instanceof HTMLInputElement && (element.type === "password" || (element.autocomplete.endsWith("-password") && element.role !== "combobox"))) {
    secretFields.add(element);
  }
  return secretFields.has(element);
}

/** Whether a style draws dots for letters. @param {CSSStyleDeclaration} style */
export function masksText(style) {
  return /disc|circle|square/.test(style.getPropertyValue("-webkit-text-security"));
}
