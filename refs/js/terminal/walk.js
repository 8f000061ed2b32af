// Gives a terminal's text to the walks over a page.

import { squeeze } from "../base/strings.js";
import { describe } from "../dom/describe.js";
import { BLOCK } from "../dom/walk.js";
import { ViewWalk } from "../view/layout.js";
import { commandLines, isRunning } from "./answers.js";
import { screenOf } from "./screen.js";
/** @import { Box, TextWalk } from "../dom/walk.js" */
/** @import { Surroundings } from "../view/layout.js" */
/** @import { Screen } from "./screen.js" */

const LINES_COMPARED = 1000;
const OUTPUT_SHOWN = 60;

/** @template State @param {TextWalk<State>} walk @param {Box} box @param {State} state */
export function walkTerminal(walk, box, state) {
  if (box.style.visibility !== "visible") return;
  const screen = screenOf(box.element);
  if (walk instanceof ViewWalk) return layOutTerminal(walk, box.element, screen, /** @type {Surroundings} */ (state).depth);
  // To all other walks it is the block of code that it looks like.
  const element = Object.assign(document.createElement("pre"), { textContent: screen?.lines.join("\n"), style: "white-space: pre; visibility: visible" });
  walk.inCode = true;
  walk.element({ element, tag: "pre", style: element.style, display: "block", flow: BLOCK, type: "plain" }, state);
}

/** Output only grows, since the cursor's line is the value of the input. @param {ViewWalk} walk @param {Element} node @param {Screen | undefined} screen @param {number} depth */
function layOutTerminal(walk, node, screen, depth) {
  const { page } = walk;
  const { lines = [], top = 0, cursor } = screen ?? {};
  // The screen is shown, and the end of the last command's output.
  const first = Math.min(top, Math.max(commandLines.get(node) ?? top, lines.length - OUTPUT_SHOWN));
  walk.unobservable++;
  page.endLine();
  for (let i = Math.max(0, lines.length - LINES_COMPARED); i < lines.length; i++) {
    const text = squeeze(lines[i]);
    // The same output in a later line is news.
    if (text && i !== cursor) page.lines.push({ node, depth, parts: [text], whole: true, logged: true, key: `${i} ${text}`, brief: i < first ? [] : undefined });
  }
  const input = node.querySelector("textarea");
  if (!input) return;
  const states = ["terminal", !screen && "pixels-only", first > 0 && `${first}-above`, screen && isRunning(screen) && "running"].filter((state) => typeof state === "string");
  const control = { role: "textbox", name: describe(input).name, value: cursor === undefined ? undefined : squeeze(lines[cursor]), states };
  page.lines.push({ node, depth, parts: [{ element: input, control }], whole: true });
}
