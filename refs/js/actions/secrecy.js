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
