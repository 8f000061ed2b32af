// What scrolls, and when it last did.

import { inViewport, styleOf } from "./boxes.js";
import { closestDrawn, drawnParent } from "./tree.js";

/** When each box last scrolled. The window stands for any. @type {WeakMap<EventTarget, number>} */
export const scrollTimes = new WeakMap();

addEventListener("scroll", ({ target }) => scrollTimes.set(target ?? document, performance.now()).set(window, performance.now()), { capture: true, passive: true });

/** @param {Element} box @param {boolean} sideways */
export function canScroll(box, sideways) {
  const room = sideways ? box.scrollWidth - box.clientWidth : box.scrollHeight - box.clientHeight;
  if (room <= 1) return false;
  const axis = sideways ? "overflowX" : "overflowY";
  if (box !== document.scrollingElement) return /auto|scroll/.test(styleOf(box)[axis]);
  return [document.documentElement, document.body].every((each) => !each || !/hidden|clip/.test(styleOf(each)[axis]));
}

/** @param {Element} box */
export function overflows(box) {
  const SLACK = 4;
  return box.scrollHeight > box.clientHeight + SLACK || box.scrollWidth > box.clientWidth + SLACK;
}

/** Whether a box starts at its bottom, as chat logs do. @param {Element} box */
export function isReversed(box) {
  return styleOf(box).flexDirection === "column-reverse";
}

/** In which directions a box has more to scroll to. @param {Element} box */
export function scrollStates(box) {
  const { scrollTop, scrollLeft } = box;
  const more = {
    "more-above": scrollTop > 1 || (scrollTop <= 0 && isReversed(box) && box.scrollHeight - box.clientHeight + scrollTop > 1),
    "more-below": isReversed(box) ? scrollTop < -1 : box.scrollHeight - box.clientHeight - scrollTop > 1,
    "more-left": scrollLeft > 1,
    "more-right": box.scrollWidth - box.clientWidth - Math.abs(scrollLeft) > 1,
  };
  return Object.entries(more).filter(([, holdsMore]) => holdsMore).map(([state]) => state);
}

/** @param {Element} element @returns {() => void} puts every scroll position around it back */
export function rememberScroll(element) {
  /** @type {{box: Element, top: number, left: number}[]} */
  const positions = [];
  for (let box = drawnParent(element); box; box = drawnParent(box)) positions.push({ box, top: box.scrollTop, left: box.scrollLeft });
  return () => positions.forEach(({ box, top, left }) => box.scrollTo({ top, left, behavior: "instant" }));
}

/** @param {Element} element @param {ScrollLogicalPosition} block @param {ScrollLogicalPosition} [inline] */
export function bringIntoView(element, block, inline = "nearest") {
  // What has no box of its own cannot be scrolled to.
  const boxed = styleOf(element).display === "contents" ? element.firstElementChild ?? closestDrawn(element, (box) => styleOf(box).display !== "contents") : element;
  boxed?.scrollIntoView({ block, inline, behavior: "instant" });
}

/** Whether an element lies in the viewport, and in the part that is shown of each pane around it. @param {Element} element */
export function inSight(element) {
  const box = element.getBoundingClientRect();
  return inViewport(box) && !closestDrawn(drawnParent(element), (pane) => {
    if (!canScroll(pane, false) || pane === document.body || pane === document.documentElement) return false;
    const { top, bottom } = pane.getBoundingClientRect();
    return box.bottom <= top || box.top >= bottom;
  });
}
