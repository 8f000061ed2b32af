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
export function drawnCode(input) {
  const lines = [...surfaceOf(input).querySelectorAll(LIBRARY.editorLine)];
  return lines.map((line) => ({ top: line.getBoundingClientRect().top, text: line.textContent ?? "" }))
    .sort((one, other) => one.top - other.top).map(({ text }) => text).join("\n").replaceAll("\u00a0", " ").replaceAll("\u200b", "");
}
