// The points at which the pointer reaches an element, and what is in the way where there is none.

import { extension } from "../base/ops.js";
import { boxesOf, inViewport, styleOf } from "../dom/boxes.js";
import { pressesThrough } from "../dom/drawings.js";
import { invitesPress } from "../dom/presence.js";
import { CONTROL_SELECTOR, informalRoles, isControl, roleOf } from "../dom/roles.js";
import { surfaceOf } from "../dom/surface.js";
import { textOf } from "../dom/text.js";
import { closestDrawn, elementAt, holds } from "../dom/tree.js";

/** Where to try within a box, as fractions of its size, the middle first. */
const TRIAL_SPOTS = [0.5, 0.25, 0.75, 0.04, 0.96].flatMap((x) => [0.5, 0.15, 0.85].map((y) => ({ x, y })));

/**
 * @param {Element} element @param {Element} surface @param {{offset?: Point, middle?: boolean}} how
 * @returns {{point?: Point, cover?: Element}}
 */
export function trySpots(element, surface, { offset, middle }) {
  let cover;
  let onInnerControl;
  for (const point of spotsOn(element, surface, offset)) {
    const hit = elementAt(point.x, point.y);
    if (!hit) continue;
    if (!reaches(element, hit)) cover ??= hit;
    else if (offset || middle || !isInnerControl(element, hit)) return { point };
    else onInnerControl ??= point;
  }
  // What has no free spot is a mere wrapper, and is pressed through its control. A label is never pressed on its link.
  return onInnerControl && surface === element && !cover ? { point: onInnerControl } : { cover };
}

/** @param {Element} element @param {Element} surface @param {Point} [offset] @returns {Generator<Point>} */
function* spotsOn(element, surface, offset) {
  const whole = surface.getBoundingClientRect();
  if (element instanceof HTMLAreaElement) {
    const numbers = element.coords.split(/[\s,]+/).map(Number).slice(0, element.shape === "circle" ? 2 : undefined);
    /** @param {number} axis */
    const mean = (axis) => numbers.reduce((sum, n, i) => sum + (i % 2 === axis ? n : 0), 0) / (numbers.length / 2);
    offset = { x: mean(0), y: mean(1) };
  }
  if (offset) {
    yield { x: whole.left + offset.x, y: whole.top + offset.y };
    return;
  }
  // A group of shapes is hit only on a shape.
  const shapes = surface instanceof SVGElement ? [...surface.children].flatMap(boxesOf) : [];
  for (const box of [...boxesOf(surface), ...shapes].filter(inViewport).slice(0, 4)) {
    const left = Math.max(box.left, 0);
    const top = Math.max(box.top, 0);
    const width = Math.min(box.right, innerWidth) - left;
    const height = Math.min(box.bottom, innerHeight) - top;
    for (const { x, y } of TRIAL_SPOTS) yield { x: left + width * x, y: top + height * y };
  }
}

/** Whether a press on hit operates the element: it is inside it, or in its label. @param {Element} element @param {Element | null} hit */
export function reaches(element, hit) {
  if (pressesThrough(element, hit)) return true;
  const surface = surfaceOf(element);
  // A part that lets the pointer through is pressed by pressing its control.
  const control = hit && hit !== element && holds(hit, element) && styleOf(element).pointerEvents === "none" && closestDrawn(element, invitesPress);
  if (control && holds(control, hit)) return true;
  return closestDrawn(hit, (each) => each === element || each === surface || (each instanceof HTMLLabelElement && each.control === element) ||
    (element instanceof HTMLLabelElement && element.control === each)) !== null;
}

/** Whether hit belongs to another control that lies within the element or its label. @param {Element} element @param {Element} hit */
function isInnerControl(element, hit) {
  const nearest = closestDrawn(hit, (each) => each === element || each instanceof HTMLLabelElement || each.matches(CONTROL_SELECTOR) || informalRoles.has(each));
  if (nearest instanceof HTMLLabelElement) return nearest !== element && nearest.control !== element && nearest.control !== null;
  // A control that has all of the element's text, as the link in a tab does, is its working part.
  return nearest !== null && !holds(nearest, element) && !(isControl(element, roleOf(element)) && textOf(nearest) && textOf(nearest) === textOf(element));
}

/** Says what keeps the pointer from an element. @param {Element} element @param {Element | null} [hit] */
export function obstruction(element, hit) {
  return extension("explain").obstruction(element, hit);
}
