// Searches a view.

import { includesText } from "../base/compare.js";
import { holds } from "../dom/tree.js";
import { sectionAround } from "../model/landmarks.js";
import { wordsOfControl } from "../view/lines.js";
/** @import { Line } from "../view/lines.js" */

/** The lines that mention a text, each after the heading that it stands under. @param {Line[]} lines @param {string} text */
export function linesAbout(lines, text) {
  /** @type {Set<Line>} */
  const found = new Set();
  let heading;
  for (const line of lines) {
    if (line.kind === "heading") heading = line;
    const words = line.parts.map((part) => (typeof part === "string" ? part : wordsOfControl(part.control)));
    if (line.kind === "frame") found.add(line);
    if (!includesText(words.join(" "), text)) continue;
    found.add(heading && holds(sectionAround(heading.node), line.node) ? heading : line).add(line);
  }
  return [...found];
}
