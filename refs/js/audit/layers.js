// How an element is painted: in which order, and cut to which box.

import { styleOf } from "../dom/boxes.js";
import { BLOCK, BOXED, INLINE, WITHOUT_TEXT_INSIDE } from "../dom/walk.js";
import { EVERYWHERE, intersectionOf } from "./rects.js";
/** @import { Box } from "../dom/walk.js" */
/** @import { Edges } from "./rects.js" */

/**
 * @typedef {object} PaintLayer
 * @property {Element} element
 * @property {CSSStyleDeclaration} style
 * @property {PaintLayer | undefined} parent
 * @property {boolean} inline
 * @property {number[]} order its place in the painting order, for comparePaintOrder
 * @property {number[]} floor the start of the order of what flows in it
 * @property {number[]} context that of its stacking context
 * @property {boolean} raised whether it is painted apart from the flow
 * @property {boolean} displaced whether it is put somewhere by a position or a transform
 * @property {number} opacity its own
 * @property {number} totalOpacity
 * @property {boolean} distorted whether it is in a filter, mask, clip path, rotation or animation, whose outcome is not known
 * @property {PaintLayer} [floater] the nearest box that is meant to lie over the page: a pinned one or a popup
 * @property {boolean} [hasEdge] whether a border or a background shows where it ends, once that has been asked
 * @property {Viewport} around what it is seen through
 * @property {Viewport} inside what its content is seen through
 * @property {Viewport} forAbsolute the same for its absolute descendants
 */

/** @typedef {{bounds: Edges, scroller?: PaintLayer}} Viewport */

/** @type {Viewport} */
const WHOLE_PAGE = { bounds: EVERYWHERE };
const NOWHERE = { left: 0, top: 0, right: 0, bottom: 0 };
export const POPUP_SELECTOR = "dialog, [popover], [role=dialog], [role=alertdialog], [role=menu], [role=listbox], [role=tooltip], [role=alert], [role=status], details[open] > :not(summary), [aria-expanded=true] > *, [aria-expanded=true] ~ *";

/** Blocks are painted above a negative z-index, and lines above blocks, and both below what is positioned. */
export const [BLOCK_PHASE, LINE_PHASE] = [-0.5, -0.25];

/** Positive if the first is painted later. @param {number[]} one @param {number[]} other */
export function comparePaintOrder(one, other) {
  const differs = one.findIndex((part, i) => part !== other[i]);
  return differs < 0 || differs >= other.length ? one.length - other.length : one[differs] - other[differs];
}

/** @param {Box} box @param {PaintLayer | undefined} parent @param {number} index in the order of the walk @param {boolean} animated @returns {PaintLayer} */
export function paintLayerOf({ element, style, flow, display }, parent, index, animated) {
  const hasBox = display !== "contents";
  const inline = flow === INLINE && !(element instanceof SVGSVGElement) && !WITHOUT_TEXT_INSIDE.has(element.localName);
  const position = hasBox ? style.position : "static";
  const opacity = hasBox ? Number(style.opacity) : 1;
  const transform = inline ? "none" : style.transform;
  const turned = !inline && (style.rotate !== "none" || !/^none|^matrix\([^,]+, 0, 0,/.test(transform));
  const transformed = !inline && (turned || transform !== "none" || style.translate !== "none" || style.scale !== "none");
  const filtered = style.filter !== "none" || (!inline && (style.mixBlendMode !== "normal" || style.maskImage !== "none" || style.clipPath !== "none"));
  const leavesFlow = position === "absolute" || position === "fixed";
  const onTop = leavesFlow && element.matches(":modal, :popover-open");
  const zIndex = position !== "static" || (!inline && /flex|grid/.test(parent?.style.display ?? "")) ? style.zIndex : "auto";
  const pinned = position === "fixed" || position === "sticky";
  const stacks = zIndex !== "auto" || pinned || opacity < 1 || transformed || filtered || (!inline && (style.isolation === "isolate" || isContained(style)));
  const raised = stacks || position !== "static";
  const { floor = [], context = [], inside = WHOLE_PAGE, forAbsolute = WHOLE_PAGE, totalOpacity = 1 } = parent ?? {};
  const order = onTop ? [2 ** 32, index] : raised ? [...context, Number(zIndex) || 0, index] : [...floor, flow === BLOCK ? BLOCK_PHASE : LINE_PHASE, index];
  const around = position === "fixed" ? WHOLE_PAGE : position === "absolute" ? forAbsolute : inside;
  /** @type {PaintLayer} */
  const layer = {
    element, style, parent, inline, order, raised, opacity, around, inside: around, forAbsolute, floater: parent?.floater,
    floor: raised || flow === BOXED ? order : floor, context: stacks || onTop ? order : context, displaced: leavesFlow || transformed,
    totalOpacity: totalOpacity * opacity, distorted: Boolean(parent?.distorted) || filtered || turned || animated,
  };
  if (pinned || (leavesFlow && element.matches(POPUP_SELECTOR))) layer.floater = layer;
  if (!inline && !isPageBox(element)) layer.inside = viewportInside(layer);
  if (position !== "static" || transformed) layer.forAbsolute = layer.inside;
  return layer;
}

/** Whether an element's overflow and background are the page's. @param {Element} element */
export function isPageBox(element) {
  return element === document.documentElement || (element === document.body && styleOf(document.documentElement).overflow === "visible");
}

/** @param {CSSStyleDeclaration} style */
function isContained(style) {
  return /paint|strict|content/.test(style.contain) || style.contentVisibility === "auto";
}

/** @param {PaintLayer} layer @returns {Viewport} */
function viewportInside(layer) {
  const { element, style, around } = layer;
  const contained = layer.raised && isContained(style);
  if (style.overflow === "visible" && !contained) return around;
  const box = element.getBoundingClientRect();
  const seen = intersectionOf(box, around.bounds);
  if (!seen) return { ...around, bounds: NOWHERE };
  const scrollsX = /auto|scroll/.test(style.overflowX) && element.scrollWidth > element.clientWidth;
  const scrollsY = /auto|scroll/.test(style.overflowY) && element.scrollHeight > element.clientHeight;
  const { left, right } = scrollsX ? EVERYWHERE : style.overflowX === "visible" && !contained ? around.bounds : seen;
  const { top, bottom } = scrollsY ? EVERYWHERE : style.overflowY === "visible" && !contained ? around.bounds : seen;
  return { bounds: { left, top, right, bottom }, scroller: scrollsX || scrollsY ? layer : around.scroller };
}

/** The layer or its nearest ancestor that passes a test. @param {PaintLayer | undefined} layer @param {(each: PaintLayer) => unknown} test */
export function closestLayer(layer, test) {
  while (layer && !test(layer)) layer = layer.parent;
  return layer;
}

/** @param {PaintLayer} outer @param {PaintLayer} inner */
export function holdsLayer(outer, inner) {
  return closestLayer(inner, (each) => each === outer) !== undefined;
}
