// The bundle that gathers what marks an element as a file picker. Go weighs it.

import "../core.js";
import { defineOp } from "../base/ops.js";
import { styleOf } from "../dom/boxes.js";
import { CONTROL_SELECTOR, destinationOf } from "../dom/roles.js";
import { isShown, surfaceOf } from "../dom/surface.js";
import { drawnParent, holds } from "../dom/tree.js";
import { elementOf, withRef } from "../model/refs.js";

const FILE_INPUT = "input[type=file]";
// How far from its button a page keeps a hidden input.
const LEVELS_AROUND = 3;

defineOp("files.picker", ({ ref }) => {
  const element = elementOf(ref);
  const control = element.closest(`${CONTROL_SELECTOR}, [onclick]`) ?? element;
  const { form, type } = /** @type {HTMLButtonElement} */ (control);
  const parts = [control, ...[...control.querySelectorAll("*")].slice(0, 5)];
  const input = hiddenInputBeside(control);
  return {
    language: document.documentElement.getAttribute("lang"),
    markup: parts.flatMap((part) => ["id", "class", "name", "data-testid", "data-icon", "data-action"].flatMap((name) => part.getAttribute(name) ?? [])).join(" "),
    pressable: control.matches(`${CONTROL_SELECTOR}, [onclick]`) || styleOf(element).cursor === "pointer",
    // A button that merely lacks a type sends its form only if the form has a picker of its own.
    leaves: Boolean(destinationOf(control) || (form && type === "submit" && (control.hasAttribute("type") || [...form.querySelectorAll(FILE_INPUT)].some(isOperable)))),
    input: input && withRef(input),
  };
});

/** The file input that nothing but this control can stand for. @param {Element} control */
function hiddenInputBeside(control) {
  if (!control.matches(`${CONTROL_SELECTOR}, [onclick]`) || control.matches(FILE_INPUT)) return undefined;
  for (let box = drawnParent(control), level = 0; box && level < LEVELS_AROUND; box = drawnParent(box), level++) {
    const others = [...box.querySelectorAll(`${CONTROL_SELECTOR}, [onclick]`)].filter((each) => !holds(control, each));
    if (others.length) return others.length === 1 && others[0].matches(FILE_INPUT) && !isOperable(others[0]) ? others[0] : undefined;
  }
  return undefined;
}

/** Whether a person can open an input's chooser by the input or its label. @param {Element} input */
function isOperable(input) {
  return isShown(input) && surfaceOf(input).getBoundingClientRect().width > 2;
}
