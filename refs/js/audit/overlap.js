// Finds controls that something covers, and text that other text or a box is drawn over. What is pinned or pops up is
// meant to lie over the page.

import { isLabelable, tiedLabels } from "../dom/labels.js";
import { CONTROL_SELECTOR, isDisabled } from "../dom/roles.js";
import { isStyledInput } from "../dom/surface.js";
import { closestDrawn, elementAt, holds } from "../dom/tree.js";
import { parseColour } from "./colours.js";
import { isOpaque } from "./contrast.js";
import { comparePaintOrder, holdsLayer, POPUP_SELECTOR } from "./layers.js";
import { encloses, intersectionOf, RectIndex } from "./rects.js";
import { seenBoxes } from "./scene.js";
/** @import { PageFault } from "./check.js" */
/** @import { PaintLayer } from "./layers.js" */
/** @import { Edges } from "./rects.js" */
/** @import { Paint, Scene, TextLine } from "./scene.js" */

/** Less than this is a kerned or padded neighbour. */
const LEAST_OVERLAP = 6;

/** @param {Scene} scene @param {Element[]} modal the layers of one that is open @returns {PageFault[]} */
export function checkOverlap(scene, modal) {
  /** By what is on top. @type {Map<Element, PageFault>} */
  const faults = new Map();
  /** @type {Set<Element>} */
  const involved = new Set();
  /** @param {PaintLayer} under @param {PaintLayer} over @param {string} value @param {string} [text] */
  const add = ({ element }, { element: other }, value, text) => {
    if (closestDrawn(element, (each) => involved.has(each))) return;
    involved.add(element);
    const known = faults.get(other);
    if (known) known.alike?.push(element);
    else faults.set(other, { kind: "overlap", element, text, other, value, alike: [], detail: value === "text" ? "overlaps the text of" : "is covered by", weight: value === "control" ? 1 : 0 });
  };
  /** @param {PaintLayer} layer */
  const isInUse = ({ element, distorted }) => !distorted && (!modal.length || modal.some((each) => holds(each, element)));
  for (const { layer, seen } of scene.elements) {
    const cover = seen && layer.element.matches(CONTROL_SELECTOR) && isInUse(layer) && coverOfControl(layer, scene);
    if (cover) add(layer, cover, "control");
  }
  const lines = scene.lines.filter(({ text, layer }) => text && isInUse(layer) && layer.totalOpacity > 0.5 && !(layer.element instanceof SVGElement));
  /** @type {RectIndex<TextLine>} */
  const earlier = new RectIndex();
  for (const line of lines) {
    const covers = scene.paints.meeting(line.rect).filter((paint) => isOpaque(paint) && comparePaintOrder(paint.order, line.order) > 0 && collide(line, paint));
    // What is wholly hidden is one of a stack, as slides are.
    const isHidden = covers.some((paint) => encloses(paint.rect, line.rect));
    if (covers.length && !isHidden) add(line.layer, covers[0].layer, "box", line.text);
    if (covers.length) continue;
    const other = earlier.meeting(line.rect).find((each) => each.text !== line.text && collide(line, each) && [line, each].every(isInked));
    if (other) add(other.layer, line.layer, "text", other.text);
    earlier.add(line);
  }
  return [...faults.values()];
}

/** @param {TextLine} line */
function isInked({ layer }) {
  return parseColour(layer.style.webkitTextFillColor)[3] > 0.5;
}

/** @param {TextLine} line @param {TextLine | Paint} other */
function collide({ layer, rect }, other) {
  const shared = intersectionOf(rect, other.rect);
  if (!shared || shared.right - shared.left < LEAST_OVERLAP || shared.bottom - shared.top < (rect.bottom - rect.top) / 3) return false;
  const isText = "text" in other;
  if (layer.floater !== other.layer.floater || layer.inside.scroller !== (isText ? other.layer.inside : other.layer.around).scroller) return false;
  return isText ? layer !== other.layer : !holdsLayer(other.layer, layer);
}

/** What takes a press at a control's middle wherever the page is scrolled to. @param {PaintLayer} control @param {Scene} scene */
function coverOfControl(control, scene) {
  const { element, style } = control;
  const [box] = seenBoxes(control);
  if (!box || box.right - box.left <= 2 || box.bottom - box.top <= 2 || style.pointerEvents === "none" || isStyledInput(element)) return undefined;
  const [x, y] = [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
  const covers = scene.raised.meeting({ left: x, top: y, right: x + 0.1, bottom: y + 0.1 }).filter(({ layer, rect }) => {
    if (comparePaintOrder(layer.order, control.order) < 0 || holdsLayer(control, layer) || holdsLayer(layer, control) || layer.distorted) return false;
    if (layer.floater !== control.floater) return staysOver(layer, rect, control, y);
    return layer.around.scroller === control.around.scroller && !isPartOfWidget(layer, control, scene);
  });
  if (!covers.length || covers.some(({ layer }) => hasCopyOf(layer.element, element)) || isDisabled(element) || closestDrawn(element, (each) => each.matches("[inert], [aria-hidden=true i]"))) return undefined;
  // Where the browser can be asked, it has the last word.
  const hit = isScrolledAway(control, x, y) ? null : elementAt(x, y);
  return hit ? covers.find(({ layer }) => holds(layer.element, hit) && !holds(element, hit))?.layer : covers[0].layer;
}

/** @param {PaintLayer} layer @param {number} x @param {number} y */
function isScrolledAway({ around: { scroller } }, x, y) {
  for (; scroller; { scroller } = scroller.around) {
    if (!encloses(scroller.element.getBoundingClientRect(), { left: x, top: y, right: x, bottom: y })) return true;
  }
  return false;
}

/** A grid draws its frozen rows and columns a second time, on top. @param {Element} cover @param {Element} control */
function hasCopyOf(cover, control) {
  const { x, y } = control.getBoundingClientRect();
  return [...cover.getElementsByTagName(control.localName)].some((each) => {
    const box = each.textContent === control.textContent && each.getBoundingClientRect();
    return box && Math.abs(box.x - x) <= 1 && Math.abs(box.y - y) <= 1;
  });
}

/** Whether no scrolling brings a control out from under a fixed box. @param {PaintLayer} cover @param {Edges} rect @param {PaintLayer} control @param {number} y */
function staysOver({ floater }, rect, control, y) {
  if (floater?.style.position !== "fixed" || floater.element.matches(POPUP_SELECTOR) || control.around.scroller) return false;
  if (control.floater) return control.floater.style.position === "fixed";
  const { scrollHeight, clientHeight } = document.scrollingElement ?? document.documentElement;
  return rect.top <= Math.max(0, y + scrollY - (scrollHeight - clientHeight)) && rect.bottom >= Math.min(clientHeight, y + scrollY);
}

/** A field may lie under its label, its placeholder or the face that is drawn for it. @param {PaintLayer} cover @param {PaintLayer} control @param {Scene} scene */
function isPartOfWidget(cover, { element, parent }, scene) {
  if (!isLabelable(element) || element.localName === "button") return false;
  return tiedLabels(element).some((label) => holds(label, cover.element)) || (!scene.backgrounds.has(cover) && parent !== undefined && holdsLayer(parent, cover));
}
