// The one walk over what a page says. It decides what is drawn, in which order, and which text can be read; the view,
// read, searches and checks only differ in what they make of that.

import { normalize } from "../base/compare.js";
import { OpError } from "../base/errors.js";
import { extension } from "../base/ops.js";
import { LIBRARY } from "./adapters.js";
import { styleOf } from "./boxes.js";
import { isStruck } from "./lettering.js";
import { reorderedChildren } from "./order.js";
import { absenceInside, isInline, isRendered, UNRENDERED } from "./presence.js";
import { masksText } from "./secrets.js";
import { addShadowRoot } from "./survey.js";
import { drawnChildren, shadowOf } from "./tree.js";

export const NEVER_DRAWN = new Set(["script", "style", "template", "noscript", "head", "title", "desc", "defs", "datalist"]);
export const WITHOUT_TEXT_INSIDE = new Set(["img", "canvas", "video", "audio", "object", "embed", "progress", "meter"]);
const NESTING_LIMIT = 1000;
const { ELEMENT_NODE, TEXT_NODE } = Node;

/** How an element stands among the text around it: in the line, in a box within the line, or apart. */
export const [INLINE, BOXED, BLOCK] = [0, 1, 2];

/**
 * An element as the walk meets it.
 * @typedef {object} Box
 * @property {Element} element
 * @property {string} tag
 * @property {CSSStyleDeclaration} style
 * @property {string} display
 * @property {number} flow
 * @property {"plain" | "struck" | "unreadable"} [type] how its own text is drawn, once that has been asked
 */

export function tooDeep() {
  return new OpError("too_deep", `the page nests elements over ${NESTING_LIMIT} deep, which is the limit`, {
    lasting: true, hint: "name an element inside the deep part by CSS, as in: tabwire snapshot --within '#inner'",
  });
}

/** @template State what a subclass hands down the tree */
export class TextWalk {
  /** Why the content at this place cannot be seen. */
  absence = 0;
  /** Code is taken as it is written: its tokens can be most of a page, and each read of a style costs. */
  inCode = false;
  #nesting = 0;

  /**
   * @param {number} heeds the reasons for absence that hide text. With none, all that is laid out counts
   * @param {Element} [exempt] an element that was asked for, and is read whatever hides it
   */
  constructor(heeds, exempt) {
    this.heeds = heeds;
    this.exempt = exempt;
    /** What is not laid out has only its markup to go by. */
    this.byMarkup = exempt !== undefined && !heeds && !isRendered(exempt);
  }

  /** @param {Element} element @param {State} state */
  visit(element, state) {
    const tag = element.localName;
    if (NEVER_DRAWN.has(tag)) return;
    const style = styleOf(element);
    const { display } = style;
    // The reading above a word is no part of its sentence.
    if ((display === "none" && !this.byMarkup) || display === "ruby-text") return;
    if (++this.#nesting > NESTING_LIMIT) throw tooDeep();
    const flow = tag === "br" ? BLOCK : isInline(display) ? INLINE : display.startsWith("inline") || display === "math" ? BOXED : BLOCK;
    const { absence, inCode } = this;
    if (this.heeds && element !== this.exempt && !(inCode && tag === "span" && flow === INLINE)) {
      this.absence = absenceInside(element, style, flow === INLINE, absence, this.heeds);
    }
    this.inCode ||= tag === "pre" || tag === "code";
    const box = { element, tag, style, display, flow };
    if (tag === "div" && this.heeds && !this.absence && element.matches(LIBRARY.terminal)) extension("terminal").walk(this, box, state);
    else this.element(box, state);
    this.absence = absence;
    this.inCode = inCode;
    this.#nesting--;
  }

  /** For a subclass to replace. It calls children to go on inside. @param {Box} box @param {State} state */
  element(box, state) {
    this.children(box, state);
  }

  /**
   * For a subclass to replace. It gets white space, and the text that can be read.
   * @param {string} _data @param {Node} _node the text's, or a leaf that holds it @param {Box} _parent @param {State} _state
   */
  text(_data, _node, _parent, _state) {}

  /** @param {Box} box @param {State} state @param {boolean} [mute] whether to leave out the box's own text */
  children(box, state, mute = false) {
    const { element, tag } = box;
    if (WITHOUT_TEXT_INSIDE.has(tag) || this.absence & UNRENDERED) return;
    const speaks = !mute && !this.absence;
    const root = shadowOf(element);
    if (root) addShadowRoot(root);
    if (tag === "details" && !this.byMarkup && !element.hasAttribute("open")) {
      const summary = element.querySelector(":scope > summary");
      if (summary) this.visit(summary, state);
    } else if (!root && tag !== "slot" && !element.firstElementChild) {
      // Reading a leaf's text in one piece spares the engine an object for each text node.
      if (speaks) this.#run(element.textContent ?? "", element, box, state);
    } else {
      const listed = tag === "slot" ? drawnChildren(element) : box.flow !== INLINE && reorderedChildren(element, box.style, box.display);
      if (listed) for (const child of listed) this.#child(child, box, speaks, state);
      else for (let child = (root ?? element).firstChild; child; child = child.nextSibling) this.#child(child, box, speaks, state);
    }
  }

  /** @param {Node} child @param {Box} parent @param {boolean} speaks @param {State} state */
  #child(child, parent, speaks, state) {
    const type = child.nodeType;
    if (type === ELEMENT_NODE) this.visit(/** @type {Element} */ (child), state);
    else if (type === TEXT_NODE && speaks) this.#run(/** @type {Text} */ (child).data, child, parent, state);
  }

  /** @param {string} data @param {Node} node @param {Box} parent @param {State} state */
  #run(data, node, parent, state) {
    if (!data.trim() || (parent.type ??= this.#typeOf(parent)) !== "unreadable") this.text(data, node, parent, state);
    else if (/\s/.test(data)) this.text(" ", node, parent, state);
  }

  /** @param {Box} box @returns {Box["type"]} */
  #typeOf({ tag, style }) {
    if (this.byMarkup) return "plain";
    if (style.visibility !== "visible") return "unreadable";
    if (!this.heeds || (this.inCode && tag === "span")) return "plain";
    return style.fontSize === "0px" || masksText(style) ? "unreadable" : isStruck(style) ? "struck" : "plain";
  }
}

/** An element's children as they are written, which needs no styles. With neighbouring texts joined, as React makes
 * "Order" and "12" two nodes. @param {Element} parent */
export function runsAndElements(parent) {
  /** @type {(string | Element)[]} */
  const parts = [];
  for (const child of drawnChildren(parent)) {
    if (child instanceof Element) parts.push(child);
    else if (child instanceof Text) parts.push((typeof parts.at(-1) === "string" ? parts.pop() : "") + child.data);
  }
  return parts;
}

/** Whether an element holds a run of text that is exactly this. @param {Element} element @param {string} text */
export function hasRun(element, text) {
  const wanted = normalize(text);
  /** @param {Element} parent @returns {boolean} */
  const search = (parent) => runsAndElements(parent).some((part) => (typeof part === "string" ? normalize(part) === wanted : search(part)));
  return search(element);
}
