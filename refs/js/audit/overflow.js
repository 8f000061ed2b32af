// Finds what is too wide for the page, and text that its box cannot hold.

import { styleOf } from "../dom/boxes.js";
import { closestDrawn } from "../dom/tree.js";
import { parseColour } from "./colours.js";
import { closestLayer, holdsLayer, isPageBox } from "./layers.js";
import { intersectionOf } from "./rects.js";
/** @import { PageFault } from "./check.js" */
/** @import { PaintLayer, Viewport } from "./layers.js" */
/** @import { Edges } from "./rects.js" */
/** @import { Scene, TextLine } from "./scene.js" */

/** Less than this comes of rounding, or of a letter's overhang. */
const OVERFLOW_SLACK = 2;

/** @param {Scene} scene @returns {PageFault[]} */
export function checkOverflow(scene) {
  const faults = tooWideForPage(scene);
  const found = new Set(faults.map(({ element }) => element));
  for (const line of scene.lines) {
    const fault = line.text && !line.layer.distorted && (escapeOf(line, scene) ?? cutByShell(line, scene));
    if (!fault || closestDrawn(fault.element, (each) => found.has(each))) continue;
    found.add(fault.element);
    faults.push(fault);
  }
  return faults;
}

/** The outermost boxes and texts that make the page scroll sideways. @param {Scene} scene @returns {PageFault[]} */
function tooWideForPage(scene) {
  const page = document.scrollingElement ?? document.documentElement;
  const { clientWidth, scrollWidth } = page;
  const boxes = [document.documentElement, document.body].filter((box) => box && isPageBox(box));
  const hides = boxes.some((box) => /hidden|clip/.test(styleOf(box).overflowX));
  const { direction, writingMode } = styleOf(document.body ?? page);
  if (scrollWidth - clientWidth < OVERFLOW_SLACK || writingMode !== "horizontal-tb") return [];
  /** @param {Edges} rect @param {Viewport} through */
  const excess = (rect, through) => {
    const seen = !through.scroller && intersectionOf(rect, through.bounds);
    return seen ? Math.round(direction === "rtl" ? -seen.left - scrollX : seen.right + scrollX - clientWidth) : 0;
  };
  /** @type {Map<PaintLayer, PageFault>} */
  const faults = new Map();
  /** @param {PaintLayer} layer @param {number} by @param {string} [text] */
  const add = (layer, by, text) => {
    if (by < OVERFLOW_SLACK || closestLayer(layer, (each) => faults.has(each) || each.style.position === "fixed" || (hides && each.displaced))) return;
    const detail = `${hides ? "is cut off" : "sticks out"} by ${by}px at a width of ${clientWidth}px${hides ? "" : ", so the page scrolls sideways"}`;
    faults.set(layer, { kind: "overflow", element: layer.element, text, detail, value: "page", weight: 1e6 + by });
  };
  // A page that hides what sticks out may do so for decoration, so only its text counts.
  if (!hides) for (const { layer } of scene.elements) add(layer, excess(layer.element.getBoundingClientRect(), layer.around));
  for (const { layer, whole, text } of scene.lines) add(layer, excess(whole, layer.inside), text);
  return [...faults.values()];
}

/** How a line leaves its own block, if that cuts it off unannounced or has an edge that shows. @param {TextLine} line @param {Scene} scene @returns {PageFault | undefined} */
function escapeOf({ layer, whole, rect, text }, scene) {
  const block = closestLayer(layer, (each) => !each.inline);
  if (!block || block.element instanceof SVGElement) return undefined;
  const holder = closestLayer(block, (each) => each.displaced || each.inside !== each.around || hasVisibleEdge(each, scene));
  if (!holder || !holder.parent || holder.element === document.body || holder.inside.scroller === holder) return undefined;
  const { element, style } = holder;
  const cuts = holder.inside !== holder.around;
  // A carousel cuts off its slides, which are blocks of their own.
  if (cuts ? holder !== block : !hasVisibleEdge(holder, scene)) return undefined;
  const box = element.getBoundingClientRect();
  const across = Math.max(whole.right - box.right, box.left - whole.left);
  const margin = (whole.bottom - whole.top) / 4;
  const down = whole.bottom - margin - box.bottom;
  const isMeant = cuts && (style.textOverflow !== "clip" || style.webkitLineClamp !== "none" || style.maxHeight !== "none" || element.scrollLeft > 0);
  const by = Math.round(Math.max(across, down));
  // Text that is wholly beside its box was put there.
  if (by <= OVERFLOW_SLACK || isMeant || rect.left > box.right || rect.right < box.left || style.writingMode !== "horizontal-tb") return undefined;
  return { kind: "overflow", element, text, value: "box", weight: by, detail: cuts ? "cuts its text off" : `has text that runs ${by}px out of it` };
}

/** A line that the box around a whole app cuts through, where a page would scroll sideways. @param {TextLine} line @param {Scene} scene @returns {PageFault | undefined} */
function cutByShell({ layer, whole, text }, scene) {
  const { left, right } = layer.inside.bounds;
  const by = Math.round(Math.max(whole.right - right, left - whole.left));
  const shell = by > OVERFLOW_SLACK ? closestLayer(layer, (each) => each.displaced || each.inside !== each.around) : undefined;
  if (!shell || !/hidden|clip/.test(shell.style.overflowX) || shell.style.textOverflow !== "clip" || shell.element.scrollLeft) return undefined;
  const holdsAllText = [0, -1].every((end) => holdsLayer(shell, scene.lines.at(end)?.layer ?? layer));
  const isShell = shell.element.matches("main, [role=main], :has(main, [role=main])") || (holdsAllText && right - left >= document.documentElement.clientWidth);
  return isShell ? { kind: "overflow", element: layer.element, text, value: "page", weight: by, detail: `is cut off by ${by}px at a width of ${innerWidth}px` } : undefined;
}

/** @param {PaintLayer} layer @param {Scene} scene */
function hasVisibleEdge(layer, scene) {
  return (layer.hasEdge ??= drawsEdge(layer, scene));
}

/** @param {PaintLayer} layer @param {Scene} scene */
function drawsEdge(layer, scene) {
  const { borderRightWidth, borderBottomWidth, borderRightColor } = layer.style;
  if (borderRightWidth !== "0px" && borderBottomWidth !== "0px" && parseColour(borderRightColor)[3]) return true;
  const colour = scene.backgrounds.get(layer)?.colour;
  const behind = colour && closestLayer(layer.parent, (each) => scene.backgrounds.has(each));
  return Boolean(colour) && String(colour) !== String(behind ? scene.backgrounds.get(behind)?.colour : scene.canvas);
}
