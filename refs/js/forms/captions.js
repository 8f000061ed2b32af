// The field or the group that a text stands before, where the markup does not tie the two.

import { defineOp } from "../base/ops.js";
import { hasWords } from "../base/strings.js";
import { nameOf } from "../dom/names.js";
import { isRendered } from "../dom/presence.js";
import { CONTROL_SELECTOR, roleOf } from "../dom/roles.js";
import { textOf } from "../dom/text.js";
import { closestDrawn, drawnParent, siblingsOn } from "../dom/tree.js";
import { kindOf } from "../model/fields.js";
import { elementOf, withRef } from "../model/refs.js";
import { fieldsWithin } from "./find.js";

defineOp("forms.captioned", ({ ref }) => {
  const field = captionedBy(elementOf(ref));
  return field ? withRef(field) : null;
});

/** @param {Element} text */
function captionedBy(text) {
  const label = text.closest("label");
  if (label?.control) return textOf(label) === textOf(text) ? label.control : undefined;
  if (text.closest(CONTROL_SELECTOR)) return undefined;
  const words = textOf(text);
  const caption = closestDrawn(text, (each) => each.parentElement === document.body || fieldsWithin(drawnParent(each) ?? each).length > 0 || textOf(drawnParent(each) ?? each) !== words);
  const next = caption && siblingsOn(caption, "nextElementSibling", 3).find((each) => isRendered(each) && each.localName !== "br");
  const fields = next ? (kindOf(next) ? [next] : fieldsWithin(next)) : [];
  if (!caption || !next || !fields.length) return undefined;
  const [first] = fields;
  const kinds = new Set(fields.map(kindOf));
  if (fields.length > 1) return kinds.size === 1 && (kinds.has("radio") || kinds.has("toggle")) ? next : undefined;
  if (kinds.has("radio") || kinds.has("radios")) return first;
  // Checkboxes that stand beside their caption, with no box of their own.
  const box = drawnParent(caption);
  const beside = box && kinds.has("toggle") ? fieldsWithin(box) : [];
  if (box && beside.length > 1 && beside[0] === first && beside.every((each) => kindOf(each) === "toggle")) return box;
  // A heading is no name for a field that has one.
  return label || !hasWords(nameOf(first, roleOf(first))) ? first : undefined;
}
