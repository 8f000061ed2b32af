// Clicks, double clicks and drags.

import { styleOf } from "../dom/boxes.js";
import { changes } from "../dom/changes.js";
import { CONTROL_SELECTOR, roleOf } from "../dom/roles.js";
import { surfaceOf } from "../dom/surface.js";
import { closestDrawn, drawnParent, focusedElement, holds } from "../dom/tree.js";
import { ROW_SELECTOR, siblingsLike } from "../model/rows.js";
import { endEdit, giveFiles, takesValue } from "./entering.js";
import { amend, beginGesture, channel, durableMark, modifiersOf, retract, targetOf } from "./gestures.js";
import { openersOf } from "./hovering.js";
/** @import { Gesture } from "./gestures.js" */

// A hand moves a little while it clicks.
const DRAG_FROM = 8;
const DROPDOWN_LEVELS = 5;

/** @typedef {{gesture: Gesture, element: Element, box: DOMRect, x: number, y: number, changes: number, dragging?: boolean}} Press */

/** The last two, the latest first. @type {Press[]} */
let presses = [];

/** What a person means by a press: the control, or else the whole of what shows a hand. @param {Element} hit */
export function meantBy(hit) {
  const control = closestDrawn(hit, (each) => each.matches(CONTROL_SELECTOR) || (each instanceof HTMLLabelElement && each.control !== null));
  // A list that is open inside its combobox has items of its own.
  const isAround = control !== hit && control?.matches("[role=combobox]") && hit.closest("[role=listbox], [role=menu]") !== null;
  if (control && !isAround) return control instanceof HTMLLabelElement ? control.control ?? control : control;
  const dropdown = isAround ? undefined : dropdownBeside(hit);
  if (dropdown) return dropdown;
  /** @param {Element | null} each */
  const showsHand = (each) => each !== null && styleOf(each).cursor === "pointer";
  const whole = closestDrawn(hit, (each) => showsHand(each) && (!showsHand(drawnParent(each)) || each.matches(ROW_SELECTOR) || siblingsLike(each).some((other) => other.className === each.className)));
  return showsHand(hit) && whole ? whole : hit;
}

/** A widget may draw a dropdown's box and arrow around an input that it tucks away. @param {Element} hit */
function dropdownBeside(hit) {
  const { top, height } = hit.getBoundingClientRect();
  for (let box = /** @type {Element | null} */ (hit), level = 0; box && level < DROPDOWN_LEVELS; box = box.parentElement, level++) {
    const [only, other] = box.querySelectorAll(CONTROL_SELECTOR);
    if (!only) continue;
    const face = surfaceOf(only).getBoundingClientRect();
    const isLevel = Math.abs(top + height / 2 - face.top - face.height / 2) < face.height / 2;
    return !other && roleOf(only) === "combobox" && surfaceOf(only) !== only && isLevel ? only : undefined;
  }
  return undefined;
}

/** @param {PointerEvent} event */
export function onPointerDown(event) {
  const hit = targetOf(event);
  const element = meantBy(hit);
  const onScrollbar = hit.clientWidth > 0 && (event.offsetX > hit.clientWidth || event.offsetY > hit.clientHeight) &&
    (hit.scrollHeight > hit.clientHeight || hit.scrollWidth > hit.clientWidth) && !hit.matches(CONTROL_SELECTOR);
  if (event.button > 2 || onScrollbar || hit.closest("select") || element instanceof HTMLSelectElement) {
    presses = [];
    return;
  }
  endEdit();
  for (const opener of openersOf(element)) beginGesture("hover", opener);
  const box = element.getBoundingClientRect();
  // The middle of a box may hold something else, and each point of a picture may mean another thing.
  const isPlace = element.matches("canvas, svg, img, video, [role=slider]") || (!element.matches(CONTROL_SELECTOR) && element.querySelector(CONTROL_SELECTOR) !== null);
  const keys = {
    button: [undefined, "middle", "right"][event.button],
    modifiers: modifiersOf(event).join() || undefined,
    offset: isPlace ? `${Math.round(event.clientX - box.x)},${Math.round(event.clientY - box.y)}` : undefined,
  };
  const gesture = beginGesture("click", element, { keys, held: true });
  presses = [{ gesture, element, box, x: event.clientX, y: event.clientY, changes: changes.count }, ...presses.slice(0, 1)];
}

/** @param {MouseEvent} event the end of a press, or of the browser's own drag */
export function onRelease(event) {
  const [press] = presses;
  if (!press?.gesture.held || press.gesture !== channel.last) return;
  const { gesture, element } = press;
  const [dx, dy] = [Math.round(event.clientX - press.x), Math.round(event.clientY - press.y)];
  const { x, y } = element.getBoundingClientRect();
  // An element that is dragged stays under the pointer too.
  const stayed = Math.hypot(x - press.box.x, y - press.box.y) < DRAG_FROM && element.matches("a, button, input, summary") && holds(element, targetOf(event)) && !press.dragging;
  if (Math.hypot(dx, dy) < DRAG_FROM || stayed || takesValue(element)) {
    amend(gesture, {});
    // A press on the page's background is mostly meant to bring its window to the front.
    if (element.matches("html, body")) setTimeout(() => changes.count === press.changes && !document.body.onclick && retract(gesture));
  } else if (!press.dragging && getSelection()?.type === "Range" && !element.matches("canvas, [role=slider]")) {
    retract(gesture);
  } else {
    amend(gesture, { verb: "drag", keys: { dx, dy }, remark: gesture.keys?.offset ? "starts in the middle of its element, and goes in a straight line" : "" });
  }
}

export function onDragStart() {
  if (presses[0]) presses[0].dragging = true;
}

/** The browser takes a pointer over to drag with it, or to scroll. */
export function onPointerCancel() {
  if (presses[0]?.gesture.held && !presses[0].dragging) retract(presses[0].gesture);
}

/** @param {DragEvent} event */
export function onDrop(event) {
  const [press] = presses;
  const target = targetOf(event);
  if (!press?.dragging || !press.gesture.held) giveFiles(target, event.dataTransfer?.files);
  else if (!holds(press.element, target)) amend(press.gesture, { verb: "drag", keys: {}, to: durableMark(target) });
}

/** @param {MouseEvent} event */
export function onClick(event) {
  const target = targetOf(event);
  const isBox = target instanceof HTMLInputElement && /^(checkbox|radio)$/.test(target.type);
  const verb = isBox ? (target.checked ? "check" : "uncheck") : "click";
  const [press] = presses;
  if (isBox && press?.element === target && press.gesture === channel.last && press.gesture.verb === "click") {
    if (!press.gesture.keys?.modifiers) amend(press.gesture, { verb });
  } else if (event.detail === 0 && (isBox || target === focusedElement()) && !takesValue(target)) {
    // A key has pressed it. Enter in a field also clicks the form's button, which has no focus.
    endEdit();
    beginGesture(verb, target);
  }
}

export function onDoubleClick() {
  const [second, first] = presses;
  if (!first || first.element !== second.element || second.gesture !== channel.last || [first, second].some(({ gesture }) => gesture.verb !== "click")) return;
  retract(second.gesture);
  amend(first.gesture, { verb: "dblclick" });
}
