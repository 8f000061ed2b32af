// The bundle that carries points between a frame and the document around it.

import "../core.js";
import "./routing.js";
import { isMoving } from "../act/motion.js";
import { obstruction } from "../act/spots.js";
import { nextFrame } from "../act/turns.js";
import { OpError } from "../base/errors.js";
import { defineOp } from "../base/ops.js";
import { styleOf } from "../dom/boxes.js";
import { ownerOf } from "../dom/frame-owner.js";
import { isVisible } from "../dom/presence.js";
import { rememberScroll } from "../dom/scrolling.js";
import { drawnParent, elementAt } from "../dom/tree.js";

/** The matrix from a frame's viewport to this one, through borders, padding and transforms. @param {HTMLElement} owner */
function frameMatrix(owner) {
  let linear = new DOMMatrix();
  for (let box = /** @type {Element | null} */ (owner); box; box = drawnParent(box)) {
    const { transform, rotate, scale, zoom } = styleOf(box);
    const [x = 1, y = x] = scale === "none" ? [] : scale.split(" ").map(Number);
    const { a, b, c, d } = new DOMMatrix(transform);
    linear = new DOMMatrix().scale(Number(zoom) || 1).rotate(parseFloat(rotate) || 0).scale(x, y).multiply(new DOMMatrix([a, b, c, d, 0, 0])).multiply(linear);
  }
  // Whatever the transform, the middle of the box stays the middle of its bounds.
  const bounds = owner.getBoundingClientRect();
  const { paddingLeft, paddingTop } = styleOf(owner);
  return new DOMMatrix().translate(bounds.x + bounds.width / 2, bounds.y + bounds.height / 2).multiply(linear)
    .translate(owner.clientLeft + parseFloat(paddingLeft) - owner.offsetWidth / 2, owner.clientTop + parseFloat(paddingTop) - owner.offsetHeight / 2);
}

/** @param {DOMMatrix} matrix @param {Point} point @returns {Point} */
function transformed(matrix, point) {
  const { x, y } = matrix.transformPoint(point);
  return { x, y };
}

// Maps points of a frame outward, as they lie.
defineOp("frames.outOfFrame", ({ frame, points }) => {
  const matrix = frameMatrix(ownerOf(frame));
  return points.map((point) => transformed(matrix, point));
});

defineOp("frames.intoFrame", ({ frame, point }) => transformed(frameMatrix(ownerOf(frame)).inverse(), point));

// Maps a frame's point outward, scrolls it into view, and checks that nothing here covers it.
defineOp("frames.aimThroughFrame", async ({ frame, point }) => {
  const owner = ownerOf(frame);
  if (!isVisible(owner)) throw new OpError("not_visible", "is in a frame that is not visible");
  if (await isMoving(owner)) throw new OpError("moving", "is in a frame that is still moving");
  const outer = () => transformed(frameMatrix(owner), point);
  const hit = () => elementAt(outer().x, outer().y);
  if (hit() === owner) return outer();
  const restoreScroll = rememberScroll(owner);
  owner.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  for (const share of [0.5, 0.9, 0.1]) {
    if (hit() === owner) break;
    for (let box = drawnParent(owner); box; box = drawnParent(box)) {
      const port = box === document.scrollingElement ? new DOMRect(0, 0, innerWidth, innerHeight) : box.getBoundingClientRect();
      box.scrollBy({ top: outer().y - port.top - port.height * share, left: outer().x - port.left - port.width / 2, behavior: "instant" });
    }
  }
  const cover = hit();
  if (cover !== owner) {
    restoreScroll();
    const { code, reason, about } = obstruction(owner, cover);
    throw new OpError(code, reason, { ...about, element: undefined });
  }
  await nextFrame();
  await nextFrame();
  return outer();
});
