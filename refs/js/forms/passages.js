// Selects a part of a field's text, by its offsets in what heldText gives.

import { defineOp } from "../base/ops.js";
import { editContextOf } from "../dom/roles.js";
import { elementOf } from "../model/refs.js";
import { drawnText, heldText, walkEditor } from "./value.js";

defineOp("forms.selectPassage", ({ ref, start, end }) => selectPassage(elementOf(ref), start, end));

/** Says whether the field lets a part be selected. @param {Element} field @param {number} start @param {number} end */
function selectPassage(field, start, end) {
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) {
    if (field.selectionStart !== null) field.setSelectionRange(start, end);
    return field.selectionStart !== null;
  }
  const context = editContextOf(field);
  if (context && context.text !== heldText(field)) return false;
  context?.updateSelection(start, end);
  const { runs } = walkEditor(field);
  // A break between paragraphs lies in no run, and is taken in from the text on its other side.
  const from = runs.findLast((run) => run.start <= start);
  const to = runs.find((run) => run.end >= end);
  if (from && to) getSelection()?.setBaseAndExtent(...placeIn(from, start), ...placeIn(to, end));
  return Boolean(context ?? (from && to));
}

/** @param {{node: Node, start: number, keepsSpaces: boolean}} run @param {number} offset @returns {[Node, number]} */
function placeIn({ node, start, keepsSpaces }, offset) {
  const texts = (node instanceof Text ? [node] : [...node.childNodes]).filter((each) => each instanceof Text);
  const data = texts.map((text) => text.data).join("");
  // The shortest start of the data that is drawn as that many characters.
  let at = 0;
  for (let beyond = data.length; at < beyond;) {
    const middle = (at + beyond) >> 1;
    if (drawnText(data.slice(0, middle), keepsSpaces).length < offset - start) at = middle + 1;
    else beyond = middle;
  }
  for (const text of texts) {
    if (at <= text.length) return [text, at];
    at -= text.length;
  }
  return [node, 0];
}
