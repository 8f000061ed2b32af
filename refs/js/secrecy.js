// Readies a document for a secret.

/** Marks the field, unless the secret may not come here, and returns the document's origin for Go to judge. */
ops.admitSecret = (/** @type {{ref?: number, confined: boolean, origins: string[] | null}} */ { ref, confined, origins }) => {
  if (ref && (!confined || origins?.includes(window.origin))) {
    const element = elementOf(ref);
    const field = element instanceof HTMLLabelElement ? (element.control ?? element) : element;
    for (const each of [field, ...field.querySelectorAll("input, textarea")]) secretFields.add(each);
  }
  return window.origin;
};

/** The veiled fields, with their own style attributes. @type {Map<HTMLElement, string | null>} */
const veiledFields = new Map();

/** Draws secret fields as dots, or as they were, and returns the frames to do the same in. */
ops.veilSecrets = (/** @type {{on: boolean}} */ { on }) => {
  for (const [field, style] of veiledFields) {
    // Through the style object, which a content security policy allows.
    field.style.cssText = style ?? "";
    if (field.getAttribute("style") === "" && style === null) field.removeAttribute("style");
  }
  veiledFields.clear();
  for (const field of on ? queryAll("input:not([type=password]), textarea, [contenteditable]") : []) {
    if (!(field instanceof HTMLElement) || !isSecret(field)) continue;
    veiledFields.set(field, field.getAttribute("style"));
    field.style.setProperty("-webkit-text-security", "disc", "important");
  }
  return visibleFrames().map(frameIdOf);
};
