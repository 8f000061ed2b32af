// The order in which an element's children are drawn, where that is not the markup's.

import { styleOf } from "./boxes.js";
import { drawnChildren, shadowOf } from "./tree.js";

const FEWEST_PLACED = 3;

/** @param {Element} element @param {CSSStyleDeclaration} style @param {string} display @returns {Node[] | undefined} nothing for the markup's order */
export function reorderedChildren(element, style, display) {
  if (element.childElementCount >= FEWEST_PLACED && isAbsolute(element.firstElementChild) && isAbsolute(element.lastElementChild)) return byPlace(element, style);
  if (!display.endsWith("flex") && !display.endsWith("grid")) return undefined;
  const reversed = display.endsWith("flex") && style.flexDirection.endsWith("reverse");
  const children = drawnChildren(element);
  const orders = new Map(children.map((child) => [child, child instanceof Element ? Number(styleOf(child).order) : 0]));
  if (!reversed && [...orders.values()].every((order) => !order)) return undefined;
  children.sort((one, other) => (orders.get(one) ?? 0) - (orders.get(other) ?? 0));
  return reversed ? children.reverse() : children;
}

/** @param {Element | null} element */
function isAbsolute(element) {
  return element !== null && styleOf(element).position === "absolute";
}

/** A list that recycles its nodes places each one itself. @param {Element} list @param {CSSStyleDeclaration} style */
function byPlace(list, style) {
  const items = [...list.children];
  if (shadowOf(list) || !items.every((item) => item.localName === items[0].localName && isAbsolute(item))) return undefined;
  if (drawnChildren(list).some((node) => node instanceof Text && node.data.trim())) return undefined;
  return sortedByPlace(items, style);
}

/** From the top down, and along each line as it is written. @param {Element[]} items @param {CSSStyleDeclaration} style */
export function sortedByPlace(items, style) {
  const along = style.direction === "rtl" ? -1 : 1;
  return items.map((item) => ({ item, box: item.getBoundingClientRect() }))
    .sort((one, other) => Math.round(one.box.top - other.box.top) || along * (one.box.left - other.box.left)).map(({ item }) => item);
}
