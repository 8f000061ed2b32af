// Names the elements that areas of a picture show.

import { defineOp } from "../base/ops.js";
import { styleOf } from "../dom/boxes.js";
import { visibleFrameIds } from "../dom/frames.js";
import { isVisible } from "../dom/presence.js";
import { queryAll } from "../dom/queries.js";
import { closestDrawn, elementAt, holds } from "../dom/tree.js";
import { withRef } from "../model/refs.js";

// How far a shadow, an outline or a letter may reach out of its element's box.
const BLEED = 3;

defineOp("picture.drawnAt", ({ areas }) => {
  const boxed = queryAll("*").map((element) => ({ element, box: element.getBoundingClientRect() })).filter(({ box }) => box.width * box.height > 0);
  const fits = areas.map((area) => {
    const candidates = boxed.flatMap(({ element, box }) => {
      const [left, top] = [Math.max(box.left - BLEED, area.x), Math.max(box.top - BLEED, area.y)];
      const [width, height] = [Math.min(box.right + BLEED, area.x + area.width) - left, Math.min(box.bottom + BLEED, area.y + area.height) - top];
      if (width <= 0 || height <= 0) return [];
      const [shared, size] = [width * height, area.width * area.height];
      // The share of the area that it covers counts for more than how much larger it is.
      const score = (shared / size) ** 2 * Math.sqrt(Math.min(shared / (box.width * box.height), 1));
      return [{ element, score, middle: { x: left + width / 2, y: top + height / 2 } }];
    });
    // Of two with the same box, the inner one is meant.
    const best = candidates.reverse().sort((one, other) => other.score - one.score).find(({ element, middle }) => isDrawnAt(element, middle));
    return best ? { control: withRef(closestDrawn(best.element, (each) => each.matches("a[href], button")) ?? best.element), score: best.score } : { score: 0 };
  });
  return { fits, frames: visibleFrameIds() };
});

/** Outside the viewport nothing can say what is on top. @param {Element} element @param {Point} point */
function isDrawnAt(element, { x, y }) {
  if (!isVisible(element)) return false;
  const hit = elementAt(x, y);
  return !hit || holds(element, hit) || holds(hit, element) || styleOf(element).pointerEvents === "none";
}
