// An element's style, and the boxes that it is drawn in.

import { elementAt, shadowOf } from "./tree.js";

/** @type {WeakMap<Element, CSSStyleDeclaration>} */
const liveStyles = new WeakMap();

/** An element's computed style. The object stays current, and making one costs more than reading it. @param {Element} element */
export function styleOf(element) {
  let style = liveStyles.get(element);
  if (!style) liveStyles.set(element, (style = getComputedStyle(element)));
  return style;
}

/** The boxes that an element is drawn in; for one without a size, those of its content. @param {Element} element */
export function boxesOf(element) {
  /** @param {DOMRectList} list */
  const sized = (list) => [...list].filter((box) => box.width > 0 && box.height > 0);
  const own = sized(element.getClientRects());
  if (own.length) return own;
  if (element instanceof SVGGeometryElement) return strokeBoxes(element);
  const style = styleOf(element);
  if (style.overflowX !== "visible" || style.overflowY !== "visible") return own;
  const content = new Range();
  content.selectNodeContents(shadowOf(element) ?? element);
  const inner = sized(content.getClientRects());
  return inner.length ? inner : [...element.children].flatMap((child) => sized(child.getClientRects()));
}

/** The box that a level or upright line paints, which the browser gives no thickness. @param {SVGGeometryElement} element */
function strokeBoxes(element) {
  const { stroke, strokeWidth } = styleOf(element);
  const thickness = stroke === "none" ? 0 : parseFloat(strokeWidth);
  const { x, y, width, height } = element.getBoundingClientRect();
  if (!thickness || width + height === 0) return [];
  return [width ? new DOMRect(x, y - thickness / 2, width, thickness) : new DOMRect(x - thickness / 2, y, thickness, height)];
}

/** @param {DOMRect} box */
export function inViewport(box) {
  return box.bottom > 0 && box.top < innerHeight && box.right > 0 && box.left < innerWidth;
}

/** What lies on top at the middle of an element's visible part. @param {Element} element */
export function hitAtCentre(element) {
  const box = boxesOf(element).find(inViewport);
  if (!box) return null;
  const x = (Math.max(box.left, 0) + Math.min(box.right, innerWidth)) / 2;
  return elementAt(x, (Math.max(box.top, 0) + Math.min(box.bottom, innerHeight)) / 2);
}

/** @param {Element} element */
export function fillsViewport(element) {
  const { width, height } = element.getBoundingClientRect();
  return width * height > (innerWidth * innerHeight) / 2;
}
