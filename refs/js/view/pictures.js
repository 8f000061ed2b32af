// A picture's alternative text, where a cell or list item would say nothing without it.

import { squeeze } from "../base/strings.js";
import { roleOf } from "../dom/roles.js";
import { isShown } from "../dom/surface.js";
import { tellingElements } from "../dom/survey.js";
import { PICTURE_SELECTOR, pictureText } from "../dom/text.js";
import { holds } from "../dom/tree.js";
import { itemsOf, textsOf } from "./lines.js";
/** @import { Line } from "./lines.js" */

/** @param {Element} element @param {string} tag */
export function isCellOrItem(element, tag) {
  return tag === "td" || tag === "th" || tag === "li" || (tellingElements.has(element) && /^(listitem|cell|gridcell)$/.test(roleOf(element)));
}

/** @param {Line[]} lines @param {number} start where the box's own begin @param {Element} box @param {number} depth */
export function captionPictures(lines, start, box, depth) {
  for (let i = start; i < lines.length; i++) if (lines[i].opens || textsOf(lines[i]).length) return;
  const pictures = [...box.querySelectorAll(PICTURE_SELECTOR)];
  if (!pictures.length) return;
  const items = lines.slice(start).flatMap(itemsOf);
  // A link says what its item is, unless the next item has the same.
  const isLikeNeighbour = [box.previousElementSibling, box.nextElementSibling].some((other) => other && squeeze(other.textContent) === squeeze(box.textContent));
  if (!isLikeNeighbour && items.some(({ control }) => control.role === "link" && control.name)) return;
  const words = pictures.filter((picture) => isShown(picture) && !items.some(({ element }) => holds(element, picture))).map(pictureText).filter(Boolean);
  if (words.length) lines.splice(start, 0, { node: box, depth, parts: [words.join(", ")] });
}
