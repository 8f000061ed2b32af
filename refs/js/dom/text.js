// What an element says, on one line.

import { squeeze } from "../base/strings.js";
import { Lettering, withStruck } from "./lettering.js";
import { INLINE, TextWalk } from "./walk.js";
/** @import { Box } from "./walk.js" */

export const PICTURE_SELECTOR = "img[alt], [role=img], svg[aria-label]";

/**
 * @typedef {object} Reading
 * @property {number} [heeds] the reasons for absence that hide text. With any, the way that text is drawn counts too
 * @property {number} [enough] stop after about this many characters
 * @property {string} [except] a selector for descendants to leave out
 * @property {(field: Element, style: CSSStyleDeclaration) => string} [fields] what a form field says
 */

/** @extends {TextWalk<void>} */
class LineWalk extends TextWalk {
  line = "";
  #endsInSpace = true;
  #lettering = new Lettering();
  #reading;

  /** @param {Element} root @param {Reading} reading */
  constructor(root, reading) {
    super(reading.heeds ?? 0, root);
    this.#reading = reading;
  }

  /** @override @param {Box} box */
  element(box) {
    const { element, tag, style } = box;
    const { enough = Infinity, except, fields } = this.#reading;
    if (this.line.length > enough) return;
    if (except && element !== this.exempt && element.matches(except)) return this.#add(" ");
    const apart = box.flow !== INLINE && !this.absence;
    if (apart) this.#add(" ");
    if (tag === "input" || tag === "textarea" || (tag === "select" && fields)) {
      if (!this.absence && (this.byMarkup || style.visibility === "visible")) this.#add(captionOfButton(element) ?? fields?.(element, style) ?? "");
    } else {
      this.children(box);
    }
    if (apart) this.#add(" ");
  }

  /** @override @param {string} data @param {Node} node @param {Box} parent */
  text(data, node, parent) {
    if (this.line.length > (this.#reading.enough ?? Infinity)) return;
    this.#add(data.replace(/\s+/g, " "), this.heeds && !this.inCode && data.trim() ? node : undefined, parent.type === "struck");
  }

  /** @param {string} data @param {Node} [drawn] @param {boolean} [struck] */
  #add(data, drawn, struck) {
    const text = this.#lettering.next(data, drawn);
    if (text !== " " || !this.#endsInSpace) this.line = struck ? withStruck(this.line, text) : this.line + text;
    if (text) this.#endsInSpace = text.endsWith(" ");
  }
}

/** @param {Element} element @param {Reading} reading */
export function readLine(element, reading) {
  const walk = new LineWalk(element, reading);
  walk.visit(element);
  return squeeze(walk.line);
}

/**
 * An element's text, through shadow roots. Of an element that is laid out, only the text that is.
 * @param {Element} element @param {number} [enough] @param {string} [except]
 */
export function textOf(element, enough, except) {
  return readLine(element, { enough, except });
}

/** @param {Element} element */
export function captionOfButton(element) {
  return element instanceof HTMLInputElement && /^(button|submit|reset)$/.test(element.type) ? element.value : undefined;
}

/** What a picture stands for. @param {Element} picture */
export function pictureText(picture) {
  return squeeze(picture.getAttribute("alt") ?? picture.ariaLabel);
}
