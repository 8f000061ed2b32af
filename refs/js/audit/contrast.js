// Finds text that is too faint for its background, by WCAG 2 level AA.

import { isDisabled } from "../dom/roles.js";
import { closestDrawn } from "../dom/tree.js";
import { usesDarkScheme } from "./canvas.js";
import { contrastRatio, fadedTo, hexOf, NO_COLOUR, paintedOver, parseColour, readableShade } from "./colours.js";
import { closestLayer, comparePaintOrder, holdsLayer } from "./layers.js";
import { encloses, intersectionOf, scrolledInto } from "./rects.js";
/** @import { Backdrop } from "./canvas.js" */
/** @import { PageFault } from "./check.js" */
/** @import { Rgba } from "./colours.js" */
/** @import { PaintLayer } from "./layers.js" */
/** @import { Paint, Scene, TextLine } from "./scene.js" */

/** @param {Scene} scene @returns {{faults: PageFault[], unknown: Element[]}} */
export function checkContrast(scene) {
  /** One colour on another is one thing to mend. @type {Map<string, PageFault>} */
  const faults = new Map();
  /** @type {Set<Element>} */
  const unknown = new Set();
  /** @type {Set<Element>} */
  const faint = new Set();
  for (const line of scene.lines) {
    const { element, style } = line.layer;
    if (faint.has(element)) continue;
    const colours = coloursOf(line, scene);
    if (colours === "hidden") continue;
    const ratio = colours && contrastRatio(colours.text, colours.back);
    const needed = ratio && ratio < 4.5 && isLargeText(style) ? 3 : 4.5;
    if ((ratio && ratio >= needed) || isDisabled(element) || closestDrawn(element, isInactive)) continue;
    // An outline or a shadow may make up for it.
    if (!colours || !ratio || style.textShadow !== "none" || parseFloat(style.webkitTextStrokeWidth)) {
      unknown.add(element);
      continue;
    }
    faint.add(element);
    const detail = `is ${hexOf(colours.text)} on ${hexOf(colours.back)}, ${Math.floor(ratio * 100) / 100}:1 where ${needed}:1 is needed`;
    const known = faults.get(detail);
    if (known) known.alike?.push(element);
    else faults.set(detail, { kind: "low_contrast", element, text: line.text, detail, alike: [], value: hexOf(readableShade(colours.text, colours.back, needed)), weight: -ratio });
  }
  return { faults: [...faults.values()], unknown: [...unknown.difference(faint)] };
}

/** @param {Element} element */
function isInactive(element) {
  return element.matches("[inert], fieldset:disabled") || (element instanceof HTMLLabelElement && isDisabled(element));
}

/** 18 points, or 14 in bold. @param {CSSStyleDeclaration} style */
function isLargeText(style) {
  return parseFloat(style.fontSize) >= (Number(style.fontWeight) >= 700 ? 18.66 : 24);
}

/** What a frame lies on. Its colour is null unless it is plain. @param {PaintLayer} owner @param {Scene} scene @returns {Backdrop} */
export function backdropOf(owner, scene) {
  const { element, style, parent, order } = owner;
  const rect = element.getBoundingClientRect();
  const isPlain = !owner.distorted && owner.totalOpacity === 1 && style.backgroundImage === "none";
  const colours = isPlain && parent ? coloursOf({ layer: parent, text: "", order, whole: rect, rect }, scene) : undefined;
  return { dark: usesDarkScheme(element), colour: typeof colours === "object" ? paintedOver(parseColour(style.backgroundColor), colours.back) : null };
}

/**
 * The colours of a text and of what is behind it, as they reach the screen, or undefined if they cannot be known.
 * @param {TextLine} line @param {Scene} scene
 * @returns {{text: Rgba, back: Rgba} | "hidden" | undefined}
 */
function coloursOf(line, scene) {
  const { layer } = line;
  const { canvas } = scene;
  if (layer.distorted || layer.element instanceof SVGElement || !layer.totalOpacity) return undefined;
  let text = parseColour(layer.style.webkitTextFillColor);
  if (!text[3]) return closestLayer(layer, (each) => each.style.backgroundClip === "text") ? undefined : "hidden";
  const others = paintsAround(line, scene);
  if (others.some((paint) => comparePaintOrder(paint.order, line.order) > 0 && isOpaque(paint) && !paint.layer.floater && encloses(paint.rect, line.rect))) return "hidden";
  const below = others.filter((paint) => comparePaintOrder(paint.order, line.order) < 0).sort((a, b) => comparePaintOrder(a.order, b.order));
  let back = NO_COLOUR;
  /** Lays a paint behind what there is so far, and says whether the outcome is known. @param {Paint} paint @param {number} opacity @param {boolean} whole */
  const lay = ({ colour, rect, layer: owner }, opacity, whole) => {
    const place = back[3] < 1 && !whole && placeBeside(line, owner);
    if (back[3] === 1 || (place && !intersectionOf(rect, place))) return true;
    if (!colour || owner.distorted || (place && !encloses(rect, place))) return false;
    [text, back] = [text, back].map((front) => paintedOver(front, fadedTo(colour, opacity)));
    return true;
  };
  for (let box = /** @type {PaintLayer | undefined} */ (layer); box; box = box.parent) {
    const isCanvas = !box.parent || (box.element === document.body && !scene.backgrounds.has(box.parent));
    for (let paint = below.at(-1); paint && (isCanvas || comparePaintOrder(paint.order, box.order) > 0); paint = below.at(-1)) {
      below.pop();
      const isFixed = scene.fixedPaints.includes(paint);
      if (!lay(isFixed ? { ...paint, colour: undefined } : paint, Math.min(1, paint.layer.totalOpacity / box.totalOpacity), isFixed)) return undefined;
    }
    const own = scene.backgrounds.get(box);
    if (own && !lay(own, 1, isCanvas || box === layer.inside.scroller)) return undefined;
    [text, back] = [fadedTo(text, box.opacity), fadedTo(back, box.opacity)];
    if (back[3] === 1 && box.totalOpacity === 1) return { text, back };
  }
  return canvas && { text: paintedOver(text, canvas), back: paintedOver(back, canvas) };
}

/** @param {Paint} paint */
export function isOpaque({ colour, layer }) {
  return colour?.[3] === 1 && layer.totalOpacity === 1 && !layer.distorted;
}

/** Where a line is when it can be seen together with a box, which may be outside its scroller. @param {TextLine} line @param {PaintLayer} other */
function placeBeside({ layer, rect }, other) {
  for (let { scroller } = layer.inside; scroller && scroller !== other.around.scroller; { scroller } = scroller.around) {
    rect = scrolledInto(rect, scroller.element.getBoundingClientRect());
  }
  return rect;
}

/** The paints at a line's place, other than the backgrounds of the boxes that it is in. @param {TextLine} line @param {Scene} scene */
function paintsAround(line, scene) {
  const { layer, rect } = line;
  const near = new Set(scene.paints.meeting(rect));
  const root = layer.inside.scroller && closestLayer(layer, (each) => !each.parent);
  if (root) for (const paint of scene.paints.meeting(placeBeside(line, root))) near.add(paint);
  for (const paint of scene.fixedPaints) if (paint.rect.left < rect.right && paint.rect.right > rect.left) near.add(paint);
  return [...near].filter((paint) => {
    if (!paint.generated && holdsLayer(paint.layer, layer)) return false;
    // What another scroller holds is seen only within that.
    const { scroller } = paint.layer.around;
    return !scroller || holdsLayer(scroller, layer) || intersectionOf(scroller.element.getBoundingClientRect(), rect);
  });
}
