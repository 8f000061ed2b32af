// An element as a developer would search the source for it.

import { clip } from "../base/strings.js";

/** Its tag, with its id or else its first classes or its name. @param {Element} element */
export function tagLabelOf(element) {
  const id = element.getAttribute("id");
  const classes = [...element.classList].slice(0, 2).map((each) => `.${each}`).join("");
  const field = element.getAttribute("name");
  return clip(element.localName + (id ? `#${id}` : classes || (field ? `[name=${field}]` : "")), 60);
}
