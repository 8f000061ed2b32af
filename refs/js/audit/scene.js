// One walk over the page, which gathers what every check needs: its texts, backgrounds, controls and images.

import { hasWords } from "../base/strings.js";
import { LIBRARY } from "../dom/adapters.js";
import { TRANSPARENT, UNSEEN } from "../dom/presence.js";
import { allRoots } from "../dom/queries.js";
import { TextWalk } from "../dom/walk.js";
import { parseColour } from "./colours.js";
import { comparePaintOrder, LINE_PHASE, paintLayerOf } from "./layers.js";
import { intersectionOf, RectIndex } from "./rects.js";
/** @import { Box } from "../dom/walk.js" */
/** @import { Rgba } from "./colours.js" */
/** @import { PaintLayer } from "./layers.js" */
/** @import { Edges } from "./rects.js" */

/**
 * One line of a text.
 * @typedef {object} TextLine
 * @property {PaintLayer} layer
 * @property {string} text the whole of it
 * @property {number[]} order
 * @property {Edges} whole its box
 * @property {Edges} rect the middle of that, which its letters fill, as far as it is not cut off
 */

/**
 * A background, or a picture. It has no colour unless it is plain.
 * @typedef {{layer: PaintLayer, order: number[], rect: Edges, colour?: Rgba, generated?: boolean}} Paint
 */

const PICTURE_TAGS = new Set(["img", "svg", "canvas", "video", "iframe", "object", "embed"]);
const TEXT_FIELDS = "select, textarea, input:not([type=checkbox], [type=radio], [type=range], [type=color], [type=file], [type=image])";

/** @extends {TextWalk<PaintLayer | undefined>} */
export class Scene extends TextWalk {
  /** @type {TextLine[]} */
  lines = [];
  /** @type {RectIndex<Paint>} */
  paints = new RectIndex();
  /** Those that stay while the page scrolls. @type {Paint[]} */
  fixedPaints = [];
  /** @type {Map<PaintLayer, Paint>} */
  backgrounds = new Map();
  /** The boxes that may take the pointer from what is below them. @type {RectIndex<{layer: PaintLayer, rect: Edges}>} */
  raised = new RectIndex();
  /** All that is laid out, and whether it can be seen. @type {{layer: PaintLayer, seen: boolean}[]} */
  elements = [];
  /** They are drawn in ways that no check knows. @type {Element[]} */
  terminals = [];
  #count = 0;
  #range = new Range();
  #animated = new Set(allRoots().flatMap((root) => root.getAnimations()).filter(({ playState }) => playState === "running")
    .map(({ effect }) => effect instanceof KeyframeEffect && !effect.pseudoElement && effect.target));

  /** @param {Rgba | undefined} canvas what is behind the document, if that is known */
  constructor(canvas) {
    super(UNSEEN);
    this.canvas = canvas;
    this.visit(document.documentElement, undefined);
  }

  /** @override @param {Element} element @param {PaintLayer | undefined} parent */
  visit(element, parent) {
    if (element.localName === "div" && element.matches(LIBRARY.terminal)) this.terminals.push(element);
    else super.visit(element, parent);
  }

  /** @override @param {Box} box @param {PaintLayer | undefined} parent */
  element(box, parent) {
    const { element, style, tag } = box;
    const layer = paintLayerOf(box, parent, this.#count++, this.#animated.has(element));
    if (style.visibility === "visible") {
      this.elements.push({ layer, seen: !this.absence });
      const hasBox = box.display !== "contents" && !(element instanceof SVGElement && element.ownerSVGElement);
      if (hasBox && !this.absence) this.#addPaint(layer);
      if (hasBox && layer.raised && !(this.absence & ~TRANSPARENT) && style.pointerEvents !== "none") this.#addRaised(layer);
      if (!this.absence && /^(input|select|textarea)$/.test(tag) && element.matches(TEXT_FIELDS)) this.#addField(layer);
    }
    if (tag !== "select" && tag !== "textarea" && tag !== "iframe") this.children(box, layer);
  }

  /** @override @param {string} data @param {Node} node @param {Box} _box @param {PaintLayer | undefined} layer */
  text(data, node, _box, layer) {
    if (!layer || !hasWords(data)) return;
    this.#range.selectNodeContents(node);
    this.#addLines(layer, data, this.#range.getClientRects());
  }

  /** @param {PaintLayer} layer @param {string} text @param {Iterable<Edges>} boxes */
  #addLines(layer, text, boxes) {
    const order = [...layer.floor, LINE_PHASE, this.#count++];
    for (const whole of boxes) {
      const margin = (whole.bottom - whole.top) / 4;
      const rect = intersectionOf({ left: whole.left + 1, right: whole.right - 1, top: whole.top + margin, bottom: whole.bottom - margin }, layer.inside.bounds);
      if (rect) this.lines.push({ layer, text, order, whole, rect });
    }
  }

  /** A field's value is never part of a finding. @param {PaintLayer} layer */
  #addField(layer) {
    if (/** @type {HTMLInputElement} */ (layer.element).value) this.#addLines(layer, "", [layer.element.getBoundingClientRect()]);
  }

  /** @param {PaintLayer} layer */
  #addPaint(layer) {
    const { element, style, order } = layer;
    const colour = parseColour(style.backgroundColor);
    const plain = style.backgroundImage === "none" && !PICTURE_TAGS.has(element.localName) && (layer.inline || !hasInnerShading(style));
    if (colour[3] || !plain) {
      const paint = { layer, order, rect: element.getBoundingClientRect(), colour: plain && style.backgroundClip !== "text" ? colour : undefined };
      this.backgrounds.set(layer, paint);
      for (const rect of seenBoxes(layer)) this.#keep({ ...paint, rect });
    }
    if (!layer.raised && element !== document.body) return;
    for (const pseudo of ["::before", "::after"]) {
      const drawn = getComputedStyle(element, pseudo);
      if (!paintsAnArea(drawn)) continue;
      // Where in its element it lies cannot be asked, so it counts for all of it, and as beneath the content.
      const rect = drawn.position === "fixed" ? new DOMRect(0, 0, innerWidth, innerHeight) : element.getBoundingClientRect();
      this.#keep({ layer, order: [...order, -Infinity], rect, generated: true });
    }
  }

  /** @param {Paint} paint */
  #keep(paint) {
    this.paints.add(paint);
    if (paint.layer.floater?.style.position === "fixed" && comparePaintOrder(paint.order, [0]) < 0) this.fixedPaints.push(paint);
  }

  /** @param {PaintLayer} layer */
  #addRaised(layer) {
    for (const rect of seenBoxes(layer)) this.raised.add({ layer, rect });
  }
}

/** @param {PaintLayer} layer */
export function seenBoxes({ element, around }) {
  return [...element.getClientRects()].flatMap((box) => intersectionOf(box, around.bounds) ?? []);
}

/** An inset shadow may be a border, or may tint the whole box. @param {CSSStyleDeclaration} style */
function hasInnerShading({ boxShadow, backdropFilter }) {
  return backdropFilter !== "none" || /(?<![.\d])\d{2,}[.\d]*px inset/.test(boxShadow.replace(/rgba\(0, 0, 0, 0\)[^,]*/g, ""));
}

/** Whether generated content is more than a line or an icon in the flow. @param {CSSStyleDeclaration} style */
function paintsAnArea(style) {
  if (style.content === "none" || style.display === "none" || !/absolute|fixed/.test(style.position) || style.opacity === "0") return false;
  return Math.min(parseFloat(style.width), parseFloat(style.height)) >= 8 && (style.backgroundImage !== "none" || parseColour(style.backgroundColor)[3] > 0);
}
