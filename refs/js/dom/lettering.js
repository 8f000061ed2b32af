// What the way a text is drawn adds to its characters: a power, a gap, a sign, a line through it.

import { styleOf } from "./boxes.js";
import { generatedText, mayHaveGeneratedText } from "./generated.js";
import { drawnParent } from "./tree.js";

const STARTS_WORD = /^(?:[-−+]?[\p{Sc}]?\p{N}|\p{L})/u;
const ENDS_WORD = /[\p{L}\p{N}]$/u;
const ORDINAL = /^(st|nd|rd|th|er|re|e|ème)\s*$/;
const AMOUNT = /^\s*[$€£¥]?\d.{0,20}\s*$/;
const SIGN = /^\s*(?:[-−–+(.,)%]|\p{Sc}){1,3}\s*$/u;

/** Follows the texts of a line, which the markup may join where a person sees them apart. */
export class Lettering {
  #text = "";
  /** @type {Node | undefined} */
  #node;

  /**
   * A text as it reads after the last one.
   * @param {string} data
   * @param {Node} [node] the text's node, or a leaf that holds it. Without one the text is taken as it is, and ends the word
   */
  next(data, node) {
    const text = node && AMOUNT.test(data) ? generatedSign(node, "::before") + data + generatedSign(node, "::after") : data;
    const meets = node && this.#node && !this.#text.endsWith(" ") && STARTS_WORD.test(text) && ENDS_WORD.test(this.#text.slice(-2));
    const seam = meets ? seamBetween(this.#text, /** @type {Node} */ (this.#node), text, node) : "";
    this.#text = text;
    this.#node = node;
    return seam + text;
  }
}

/** What keeps two texts that meet from reading as one word or number.
 * @param {string} before @param {Node} left @param {string} after @param {Node} right */
function seamBetween(before, left, after, right) {
  if (left instanceof Text && left.nextSibling === right && right instanceof Text) return "";
  const [one, other] = [textBoxes(left).at(-1), textBoxes(right)[0]];
  if (!one || !other || other.top >= one.bottom || other.bottom <= one.top) return "";
  /** @param {string} selector @param {Node} node */
  const isIn = (selector, node) => (node instanceof Element ? node : node.parentElement)?.closest(selector);
  const digits = /\d$/.test(before) && /^\d/.test(after);
  // About the width of a space.
  const step = one.height / 5;
  // On a slanted line each text lies higher than the last, but only raised text is smaller too.
  const isRaised = one.bottom - other.bottom > one.height / 4 && (isIn("sup", right) || parseFloat(styleAt(right).fontSize) < parseFloat(styleAt(left).fontSize));
  if (isRaised && !isIn("sub", left)) return ORDINAL.test(after) ? "" : "^";
  // The padding of a search hit or of code does not end its word.
  if (isIn("mark, code", left) !== isIn("mark, code", right)) return "";
  if (/\p{L}$/u.test(before) && /^\p{Ll}/u.test(after) && styleAt(left).backgroundColor !== styleAt(right).backgroundColor) return "";
  if (Math.max(other.left - one.right, one.left - other.right) >= step) return " ";
  // Small cents, or a number's base.
  return digits && Math.abs(one.top - other.top) >= step / 2 ? " " : "";
}

/** @param {Node} node */
function styleAt(node) {
  return styleOf(node instanceof Element ? node : (drawnParent(node) ?? document.documentElement));
}

/** @param {Node} node */
function textBoxes(node) {
  const range = new Range();
  range.selectNodeContents(node);
  return [...range.getClientRects()];
}

/** The sign or currency that a style sheet draws at one end of a text. @param {Node} node @param {"::before" | "::after"} pseudo */
function generatedSign(node, pseudo) {
  const side = pseudo === "::before" ? "previousSibling" : "nextSibling";
  let sign = "";
  for (let at = /** @type {Node | null} */ (node); at; at = at.parentElement) {
    if (at instanceof Element) {
      const drawn = mayHaveGeneratedText(at) ? generatedText(at, pseudo) : "";
      // A list item's dash is its bullet.
      if (SIGN.test(drawn) && (at.localName !== "li" || /\p{Sc}/u.test(drawn))) sign = pseudo === "::before" ? drawn + sign : sign + drawn;
      if (styleOf(at).display !== "inline") break;
    }
    let beside = at[side];
    while (beside && (beside instanceof Comment || (beside instanceof Text && !beside.data.trim()))) beside = beside[side];
    if (beside) break;
  }
  return sign;
}

/** Whether a line runs through the text, drawn by its element or by one around it. @param {CSSStyleDeclaration} style */
export function isStruck(style) {
  return style.getPropertyValue("-webkit-text-decorations-in-effect").includes("line-through");
}

/** Adds text to a line as ~~struck~~, in one pair of marks with any that the line ends in. @param {string} line @param {string} text */
export function withStruck(line, text) {
  const open = line.replace(/~~(\s*)$/, "$1");
  return open + text.replace(/\S(.*\S)?/s, open === line ? "~~$&~~" : "$&~~");
}
