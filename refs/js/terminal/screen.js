// A terminal's text: from its own buffer, which page/terminal.js hands over, or else from the rows that it has drawn.

import { Need } from "../base/errors.js";
import { defineOp } from "../base/ops.js";

/**
 * @typedef {object} Screen
 * @property {string[]} lines with the scrollback, and with wrapped rows joined
 * @property {number} top the first line on the screen
 * @property {number} [cursor] its line
 * @property {string} [beforeCursor] in that line
 */

// In the table of adapters, these would be sent to every document.
const DRAWN_ROWS = [".xterm-rows > *", ".xterm-accessibility-tree > *"];

/** Those that Go has looked into. @type {WeakSet<Element>} */
const tapped = new WeakSet();
/** @type {WeakRef<Element> | undefined} */
let untapped;

/** Go gives these as it looks into the first terminal. @type {go.waits.TerminalTimes} */
export const terminalTimes = { firstAnswer: 0, echo: 0, output: 0, command: 0 };

defineOp("terminal.untapped", (times) => {
  Object.assign(terminalTimes, times);
  const terminal = untapped?.deref();
  if (terminal) tapped.add(terminal);
  return terminal;
});

/** Undefined for a terminal that has nothing but pixels. @param {Element} terminal @returns {Screen | undefined} */
export function screenOf(terminal) {
  if (!tapped.has(terminal)) {
    untapped = new WeakRef(terminal);
    throw new Need({ terminal: true });
  }
  return screenIfTapped(terminal);
}

/** @param {Element} terminal @returns {Screen | undefined} */
export function screenIfTapped(terminal) {
  let answer = "";
  const note = (/** @type {Event} */ event) => (answer = /** @type {CustomEvent<string>} */ (event).detail);
  terminal.addEventListener("tabwire:screen", note);
  terminal.dispatchEvent(new Event("tabwire:terminal"));
  terminal.removeEventListener("tabwire:screen", note);
  const screen = answer ? /** @type {Screen} */ (JSON.parse(answer)) : drawnScreen(terminal);
  while (screen && screen.lines.at(-1) === "" && screen.lines.length - 1 !== screen.cursor) screen.lines.pop();
  return screen;
}

/** @param {Element} terminal @returns {Screen | undefined} */
function drawnScreen(terminal) {
  const rows = DRAWN_ROWS.map((selector) => [...terminal.querySelectorAll(selector)]).find((each) => each.length);
  return rows && { lines: rows.map((row) => (row.textContent ?? "").replaceAll("\u00a0", " ").trimEnd()), top: 0 };
}
