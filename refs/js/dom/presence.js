// The one answer to whether something is there for a person, and if not, why. The reasons are bits.

import { boxesOf, inViewport, styleOf } from "./boxes.js";
import { CONTROL_SELECTOR, informalRoles } from "./roles.js";
import { drawnParent, withAncestors } from "./tree.js";

/** It takes no part in the layout. */
export const UNRENDERED = 1;
/** It has no size, and nor has its content. */
export const EMPTY = 2;
/** A box without a size hides it, as a closed accordion does. */
export const CUT_OFF = 4;
export const FOR_SCREEN_READERS = 8;
/** It is parked where no scrolling leads. */
export const OFF_PAGE = 16;
export const TRANSPARENT = 32;
/** Goes with CUT_OFF once a positioned box has come between, which its absolute descendants do not escape. */
const HOLDS_ABSOLUTE = 64;

export const OUT_OF_LAYOUT = UNRENDERED | EMPTY | CUT_OFF | FOR_SCREEN_READERS;
export const UNSEEN = OUT_OF_LAYOUT | OFF_PAGE | TRANSPARENT;

/**
 * Why a box's content cannot be seen, given why its parent's cannot. Walks carry this down the tree.
 * @param {Element} element @param {CSSStyleDeclaration} style @param {boolean} inline
 * @param {number} around @param {number} reasons those that are of interest
 */
export function absenceInside(element, style, inline, around, reasons) {
  let why = around;
  if (reasons & TRANSPARENT && style.opacity === "0" && !fadesIn(element, style)) why |= TRANSPARENT;
  if (inline) return why;
  const { position } = style;
  if (position === "fixed") why &= UNRENDERED | TRANSPARENT;
  else if (position === "absolute" && !(why & HOLDS_ABSOLUTE)) why &= ~CUT_OFF;
  if (position === "fixed" || position === "absolute") {
    if (isForScreenReaders(style)) return why | (reasons & FOR_SCREEN_READERS);
    if (reasons & OFF_PAGE && isParked(element, position)) why |= OFF_PAGE;
  }
  if (style.contentVisibility === "hidden") why |= UNRENDERED;
  else if (hidesContent(element, style)) why |= CUT_OFF;
  return why & CUT_OFF && position !== "static" ? why | HOLDS_ABSOLUTE : why;
}

/**
 * Why an element is not there, or 0 if it is. A transparent control is there while it takes the pointer: it is styled
 * over, or shows on hover.
 * @param {Element} element @param {number} [reasons] those that are of interest
 */
export function absenceOf(element, reasons = UNSEEN) {
  if (!takesPartInLayout(element)) return UNRENDERED;
  if (reasons === UNRENDERED) return 0;
  if (!boxesOf(element).length) return EMPTY;
  if (element.checkVisibility({ opacityProperty: true })) reasons &= ~TRANSPARENT;
  const path = [...withAncestors([element])].reverse();
  let why = 0;
  let firstTransparent = 0;
  for (const box of path) {
    const style = styleOf(box);
    const inside = absenceInside(box, style, isInline(style.display), why, reasons);
    // What an element does to its own content does not hide the element.
    why = box === element ? (inside & why) | (inside & (OFF_PAGE | TRANSPARENT)) : inside;
    if (!(why & TRANSPARENT)) firstTransparent++;
  }
  const pressable = why & TRANSPARENT && styleOf(element).pointerEvents !== "none" && path.slice(firstTransparent).some(invitesPress);
  return why & reasons & ~(pressable ? TRANSPARENT : 0);
}

/** Whether an element takes part in the layout, whatever its size. @param {Element} element */
export function isRendered(element) {
  return !absenceOf(element, UNRENDERED);
}

/** Whether an element has room in the layout, though it may be transparent or off the page. @param {Element} element */
export function isVisible(element) {
  return !absenceOf(element, OUT_OF_LAYOUT);
}

/** @param {string} display */
export function isInline(display) {
  return display === "inline" || display === "contents" || display === "ruby";
}

/** @param {Element} element @returns {boolean} */
function takesPartInLayout(element) {
  if (element.checkVisibility({ visibilityProperty: true })) return true;
  const parent = drawnParent(element);
  return styleOf(element).display === "contents" && parent !== null && takesPartInLayout(parent);
}

/** @param {Element} element @param {CSSStyleDeclaration} style */
function hidesContent(element, style) {
  if (style.overflowY === "visible" || !(element instanceof HTMLElement) || element === document.body || element === document.documentElement) return false;
  return element.clientHeight <= 1 || element.clientWidth <= 1;
}

/** @param {CSSStyleDeclaration} style */
export function isForScreenReaders(style) {
  return /^rect\(([01]px,? ?){4}\)$/.test(style.clip) || /^inset\((50|100)%\)$/.test(style.clipPath);
}

/** @param {Element} element @param {string} position */
function isParked(element, position) {
  const box = element.getBoundingClientRect();
  if (box.width * box.height === 0) return false;
  if (position === "fixed") return !inViewport(box);
  // A row of a scrolled list lies off the page too, but not off its list.
  const { offsetLeft, offsetTop } = /** @type {HTMLElement} */ (element);
  return (offsetLeft + box.width < 0 || offsetTop + box.height < 0) && liesBeforePage(box) && !(box.bottom > 0 && styleOf(element).direction === "rtl");
}

/** Whether a box lies beyond the edges at which the page starts. @param {DOMRect} box */
export function liesBeforePage(box) {
  if (box.bottom <= 0 && box.bottom + scrollY <= 0) return true;
  if (box.right > 0 || box.right + scrollX > 0) return false;
  const { direction, writingMode } = styleOf(document.body ?? document.documentElement);
  return direction === "ltr" && writingMode !== "vertical-rl";
}

/** Whether transparent content is on its way in, or will be when it is scrolled to.
 * @param {Element} element @param {CSSStyleDeclaration} style */
function fadesIn(element, style) {
  const running = element.getAnimations().filter((animation) => animation.playState === "running");
  if (running.some(({ effect }) => effect instanceof KeyframeEffect && effect.getKeyframes().some((frame) => "opacity" in frame))) return true;
  const inFlow = style.position === "static" || style.position === "relative";
  // A script reveals a section with no transition to show for it.
  const mayBeRevealed = style.display !== "inline" || parseFloat(style.transitionDuration) > 0;
  return inFlow && mayBeRevealed && element.getBoundingClientRect().top >= innerHeight;
}

/** @param {Element} element */
export function invitesPress(element) {
  if (element.matches(`${CONTROL_SELECTOR}, [onclick]`) || /click|drag/.test(informalRoles.get(element) ?? "")) return true;
  return styleOf(element).cursor === "pointer" && styleOf(drawnParent(element) ?? element).cursor !== "pointer";
}
