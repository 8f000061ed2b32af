// Tells whether the browser sends the pointer's events at a point to this document.

import { listenDuringAction } from "../act/action.js";
import { pause } from "../act/turns.js";
import { defineOp } from "../base/ops.js";

const HEARD_WITHIN_MS = 50;

let heard = Promise.resolve(false);

defineOp("frames.expectPointer", ({ x, y }) => {
  heard = new Promise((resolve) => {
    // Only a raw update comes without waiting for a frame, and only in a secure context.
    const stop = listenDuringAction(["pointerrawupdate", "pointermove"], (/** @type {PointerEvent} */ event) => {
      if (!event.isTrusted || Math.hypot(event.clientX - x, event.clientY - y) >= 1) return;
      stop();
      resolve(true);
    });
  });
});

defineOp("frames.heardPointer", () => Promise.race([heard, pause(HEARD_WITHIN_MS).then(() => false)]));
