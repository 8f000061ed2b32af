// What a field holds, in the form in which Go compares it.

import { nameOf } from "../dom/names.js";
import { editContextOf, roleOf } from "../dom/roles.js";
import { valueOf } from "../dom/sent-value.js";
import { statesOf } from "../dom/states.js";
import { checkedState, shownValue } from "../dom/values.js";
import { BLOCK, TextWalk } from "../dom/walk.js";
import { dateSegments, kindOf, RADIOS } from "../model/fields.js";
import { fieldsWithin } from "./find.js";
/** @import { Box } from "../dom/walk.js" */

/** The text in a field. Of a code editor this is only the part that is drawn. @param {Element} field @returns {string} */
export function heldText(field) {
  const kind = kindOf(field);
  // Only pixels show what an editor on a canvas has made of its text.
  if (kind === "rich") return (field.matches("canvas, :has(canvas)") ? editContextOf(field)?.text : undefined) ?? walkEditor(field).lines.join("\n");
  if (kind === "stepper") return field.ariaValueNow ?? "";
  if (kind === "segments") return dateSegments(field).map((part) => (part.ariaValueNow ?? "").padStart(2, "0")).join("-");
  if (field.matches(RADIOS) || kind === "toggle") return statesOf(field, "").includes("mixed") ? "mixed" : String(checkedState(field));
  const boxes = kind === "radios" || (!kind && !field.ariaHasPopup) ? fieldsWithin(field).filter((each) => checkedState(each) !== undefined) : [];
  if (boxes.length > 1) return boxes.filter(checkedState).map((each) => nameOf(each, roleOf(each))).join(", ");
  return valueOf(field) ?? shownValue(field, "");
}

/** Reads a rich text editor with a line for each paragraph; innerText would add blank ones. @extends {TextWalk<void>} */
class EditorWalk extends TextWalk {
  /** @type {string[]} */
  lines = [];
  /** The line being read, or null between blocks. @type {string | null} */
  line = null;
  /** Where each piece of text starts and ends in the whole. @type {{node: Node, start: number, end: number, keepsSpaces: boolean}[]} */
  runs = [];
  /** The length of the lines so far, each with its break. */
  #ended = 0;

  /** @override @param {Box} box */
  element(box) {
    const { element, tag, style } = box;
    // A placeholder lies in the editor without being part of its text.
    if (element.getAttribute("contenteditable") === "false" && style.pointerEvents === "none") return;
    if (tag === "br") this.line ??= "";
    if (box.flow === BLOCK) this.endLine();
    this.children(box);
    if (box.flow === BLOCK) this.endLine();
  }

  /** @override @param {string} data @param {Node} node @param {Box} parent */
  text(data, node, { style }) {
    const keepsSpaces = /^(pre|break-spaces)/.test(style.whiteSpace);
    if (!data || (this.line === null && !/[^ \t\n]/.test(data) && !keepsSpaces)) return;
    const drawn = drawnText(data, keepsSpaces);
    const start = this.#ended + (this.line?.length ?? 0);
    this.runs.push({ node, start, end: start + drawn.length, keepsSpaces });
    const [first, ...rest] = drawn.split("\n");
    this.line = (this.line ?? "") + first;
    for (const next of rest) {
      this.line ??= "";
      this.endLine();
      this.line = next || null;
    }
  }

  endLine() {
    if (this.line === null) return;
    this.lines.push(this.line);
    this.#ended += this.line.length + 1;
    this.line = null;
  }
}

/** @param {string} data @param {boolean} keepsSpaces */
export function drawnText(data, keepsSpaces) {
  return (keepsSpaces ? data : data.replace(/[ \t\n]+/g, " ")).replace(/[\ufeff\u200b]/g, "");
}

/** @param {Element} host */
export function walkEditor(host) {
  const walk = new EditorWalk(0, host);
  walk.visit(host);
  walk.endLine();
  return walk;
}
