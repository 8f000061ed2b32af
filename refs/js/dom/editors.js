// Code editors, which draw their text apart from the input that takes it.

import { LIBRARY } from "./adapters.js";
import { surfaceOf } from "./surface.js";

/** The input of a code editor that draws its text apart from it. @param {Element} element */
export function codeInputOf(element) {
  return element.matches(LIBRARY.detachedEditor) ? element.querySelector(LIBRARY.editorInput) : null;
}

/** Whether a node holds an editor's line numbers, which are neither text nor its label. @param {Node} node */
export function isGutter(node) {
  return node instanceof HTMLDivElement && node.matches(LIBRARY.gutter);
}

/** The lines that a code editor has drawn, which in a long text are only those in view. @param {Element} input */
function drawnLines(input) {
  const lines = /** @type {HTMLElement[]} */ ([...surfaceOf(input).querySelectorAll(LIBRARY.editorLine)]);
  return lines.sort((one, other) => one.getBoundingClientRect().top - other.getBoundingClientRect().top);
}

/** @param {Element} input */
export function drawnCode(input) {
  return drawnLines(input).map((line) => line.textContent).join("\n").replaceAll("\u00a0", " ").replaceAll("\u200b", "");
}

/** Whether a code editor's text may go on above or below what it has drawn. @param {Element} input */
export function drawsInPart(input) {
  const lines = input.matches(LIBRARY.editorInput) ? drawnLines(input) : [];
  const [first, last] = [lines[0], lines.at(-1)];
  return last && (first.offsetTop >= first.offsetHeight || last.getBoundingClientRect().bottom > surfaceOf(input).getBoundingClientRect().bottom + 1);
}
