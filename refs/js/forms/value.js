// What a field holds, in the form in which Go compares it.

import { statesOf } from "../dom/states.js";
import { checkedState, shownValue, valueOf } from "../dom/values.js";
import { BLOCK, TextWalk } from "../dom/walk.js";
import { dateSegments, kindOf, RADIOS } from "../model/fields.js";
/** @import { Box } from "../dom/walk.js" */

/** The text in a field. Of a code editor this is only the part that is drawn. @param {Element} field @returns {string} */
export function heldText(field) {
  const kind = kindOf(field);
  if (kind === "rich") return editedText(field);
  if (kind === "stepper") return field.ariaValueNow ?? "";
  if (kind === "segments") return dateSegments(field).map((part) => (part.ariaValueNow ?? "").padStart(2, "0")).join("-");
  if (field.matches(RADIOS) || kind === "toggle") return statesOf(field, "").includes("mixed") ? "mixed" : String(checkedState(field));
  return valueOf(field) ?? shownValue(field, "");
}

/** Reads a rich text editor with a line for each paragraph; innerText would add blank ones. @extends {TextWalk<void>} */
class EditorWalk extends TextWalk {
  /** @type {string[]} */
  lines = [];
  /** The line being read, or null between blocks. @type {string | null} */
  line = null;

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

  /** @override @param {string} data @param {Node} _node @param {Box} parent */
  text(data, _node, { style }) {
    const keepsSpaces = /^(pre|break-spaces)/.test(style.whiteSpace);
    if (!data || (this.line === null && !/[^ \t\n]/.test(data) && !keepsSpaces)) return;
    const [first, ...rest] = (keepsSpaces ? data : data.replace(/[ \t\n]+/g, " ")).split("\n");
    this.line = (this.line ?? "") + first;
    for (const next of rest) {
      this.lines.push(this.line ?? "");
      this.line = next || null;
    }
  }

  endLine() {
    if (this.line !== null) this.lines.push(this.line);
    this.line = null;
  }
}

/** @param {Element} host */
function editedText(host) {
  const walk = new EditorWalk(0, host);
  walk.visit(host);
  walk.endLine();
  return walk.lines.join("\n").replace(/[\ufeff\u200b]/g, "");
}
