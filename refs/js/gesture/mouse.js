// Confirms raw mouse events, which are aimed at a point and not at an element.

import { expectInput, listenDuringAction } from "../act/action.js";
import { nextFrame } from "../act/turns.js";
import { OpError } from "../base/errors.js";
import { defineOp } from "../base/ops.js";

defineOp("gesture.guardMouse", () => {
  let arrived = false;
  listenDuringAction(["pointermove", "pointerdown", "pointerup", "wheel"], (/** @type {Event} */ event) => (arrived ||= event.isTrusted));
  expectInput(async () => {
    // A wheel event is acknowledged before the page has it.
    for (let frames = 0; !arrived && frames < 5; frames++) await nextFrame();
    if (!arrived) throw new OpError("not_delivered", "the page did not get the mouse event", { lasting: true, hint: "tabwire screenshot" });
  });
});

defineOp("gesture.viewportMiddle", () => ({ x: Math.round(innerWidth / 2), y: Math.round(innerHeight / 2) }));
