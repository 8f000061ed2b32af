// What a person sees and presses of a control whose input is tucked away.

import { LIBRARY } from "./adapters.js";
import { styleOf } from "./boxes.js";
import { tiedLabels } from "./labels.js";
import { absenceOf, isForScreenReaders, isRendered, isVisible, liesBeforePage } from "./presence.js";
import { closestDrawn } from "./tree.js";

/** Whether an input is one that pages often hide behind a styled label. @param {Element} element */
export function isStyledInput(element) {
  return element instanceof HTMLInputElement && /^(checkbox|radio|file)$/.test(element.type);
}

/** The control itself, or its label, its slider's thumb, its dropdown's box or its editor. @param {Element} element @returns {Element} */
export function surfaceOf(element) {
  if (element instanceof HTMLInputElement && element.type === "range") return clippingBox(element)?.parentElement ?? element;
  if (!isStyledInput(element)) return widgetFace(element) ?? element;
  const box = element.getBoundingClientRect();
  const { pointerEvents, opacity } = styleOf(element);
  const tucked = box.width <= 2 || box.height <= 2 || liesBeforePage(box) || pointerEvents === "none" || opacity === "0";
  if (!tucked && !clippingBox(element) && isRendered(element)) return element;
  return tiedLabels(element).find(isVisible) ?? element;
}

/** The input or its wrapper, if that is clipped so as to be there for screen readers only. @param {Element} input */
function clippingBox(input) {
  return [input, input.parentElement].find((box) => box && isForScreenReaders(styleOf(box)));
}

/** The box that a widget draws around an input that it tucks away: an editor, a terminal or a dropdown. @param {Element} field */
function widgetFace(field) {
  if ((field.localName === "textarea" || field.localName === "div") && field.matches(LIBRARY.editorInput)) return field.closest(LIBRARY.editor);
  if (field.localName === "textarea") return field.closest(LIBRARY.terminal);
  if (field.localName !== "input" || field.getAttribute("role") !== "combobox" || !isRendered(field)) return null;
  return closestDrawn(field, (each) => each.getBoundingClientRect().width > 8);
}

/** Whether a person can see an element, or what stands for it. @param {Element} element */
export function isShown(element) {
  return !absenceOf(surfaceOf(element));
}
