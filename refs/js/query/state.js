// An element's state and place.

import { defineOp } from "../base/ops.js";
import { clip } from "../base/strings.js";
import { LIBRARY } from "../dom/adapters.js";
import { isRendered } from "../dom/presence.js";
import { CONTROL_SELECTOR, isDisabled } from "../dom/roles.js";
import { isSecret } from "../dom/secrets.js";
import { shownText } from "../dom/seen-text.js";
import { valueOf } from "../dom/sent-value.js";
import { statesOf } from "../dom/states.js";
import { isShown, surfaceOf } from "../dom/surface.js";
import { textOf } from "../dom/text.js";
import { checkedState } from "../dom/values.js";
import { elementOf } from "../model/refs.js";

export const EXCERPT_LIMIT = 200;

defineOp("query.state", ({ ref }) => {
  const element = elementOf(ref);
  const field = element instanceof HTMLLabelElement ? (element.control ?? element) : element;
  return {
    visible: isShown(element),
    enabled: !isDisabled(field),
    checked: checkedState(field),
    mixed: statesOf(field, "").includes("mixed"),
    value: valueOf(field),
    labels: field instanceof HTMLSelectElement ? [...field.selectedOptions].map((option) => option.label) : [],
    secret: isSecret(field),
    inEditor: standsForEditor(element),
    text: clip(isRendered(element) ? shownText(element, EXCERPT_LIMIT) : textOf(element, EXCERPT_LIMIT), EXCERPT_LIMIT),
  };
});

defineOp("query.corners", ({ ref }) => {
  const { left, top, right, bottom } = surfaceOf(elementOf(ref)).getBoundingClientRect();
  return [{ x: left, y: top }, { x: right, y: top }, { x: right, y: bottom }, { x: left, y: bottom }];
});

/** Whether an element is a code editor's input, a part of the editor or a wrapper around it. @param {Element} element */
function standsForEditor(element) {
  if (element.matches(`${CONTROL_SELECTOR}, form, main, body, html`)) return element.matches(LIBRARY.editorInput);
  return Boolean(element.closest(LIBRARY.editor) ?? element.querySelector(LIBRARY.editor));
}
