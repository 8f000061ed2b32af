// Shows other origins' frames for a moment: the browser draws them only while they are in the viewport.

import { defineOp } from "../base/ops.js";
import { visibleFrames } from "../dom/frames.js";
import { frameIdOf } from "../dom/inspection.js";

// Once this many frames have begun, the first is on the screen.
const FRAMES_TO_DRAW = 3;
const DRAWN_WITHIN_MS = 2000;

defineOp("picture.foreignFrames", () => visibleFrames().filter(showsOtherOrigin).map(frameIdOf));

/** @param {HTMLIFrameElement | HTMLFrameElement | HTMLObjectElement} owner @returns {boolean} */
function showsOtherOrigin({ contentDocument }) {
  return !contentDocument || [...contentDocument.querySelectorAll("iframe")].some(showsOtherOrigin);
}

defineOp("picture.awaitDrawn", () => new Promise((resolve) => {
  const timer = setTimeout(resolve, DRAWN_WITHIN_MS, false);
  /** @param {number} left */
  const draw = (left) => {
    if (left) return void requestAnimationFrame(() => draw(left - 1));
    clearTimeout(timer);
    resolve(true);
  };
  draw(FRAMES_TO_DRAW);
}));
