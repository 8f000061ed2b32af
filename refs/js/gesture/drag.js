// Watches a drag, to tell one that the page took up from one that only moved the pointer.

import { listenDuringAction } from "../act/action.js";
import { nextFrame } from "../act/turns.js";
import { defineOp } from "../base/ops.js";
import { changes } from "../dom/changes.js";
import { listenersOf, requireListeners } from "../dom/inspection.js";
import { closestDrawn } from "../dom/tree.js";
import { elementOf, entriesByRef } from "../model/refs.js";

/** @type {{count: number, input: boolean, dropped: boolean}} */
let dragWatch = { count: 0, input: false, dropped: false };

defineOp("gesture.watchDrag", () => {
  dragWatch = { count: changes.count, input: false, dropped: false };
  listenDuringAction(["input", "drop"], (/** @type {Event} */ event) => {
    dragWatch[event.type === "drop" ? "dropped" : "input"] = true;
  });
});

// Says whether the page reacted, or has a listener through which it may have done so unseen.
defineOp("gesture.dragReaction", ({ ref }) => {
  const { count, input, dropped } = dragWatch;
  const source = entriesByRef.get(ref)?.element.deref() ?? null;
  const changed = input || changes.count !== count;
  if (!changed && source) requireListeners();
  const listening = listenersOf(document) || closestDrawn(source, (each) => listenersOf(each) || each.localName === "canvas");
  return { dropped, changed, listening: Boolean(listening) };
});

// The middle of an element, scrolled into view. What is being dragged may well cover it.
defineOp("gesture.dropPoint", async ({ ref }) => {
  const element = elementOf(ref);
  element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  await nextFrame();
  const { left, top, right, bottom } = element.getBoundingClientRect();
  return { x: (Math.max(left, 0) + Math.min(right, innerWidth)) / 2, y: (Math.max(top, 0) + Math.min(bottom, innerHeight)) / 2 };
});

// Where a native slider's thumb is, from its top left corner; a drag from anywhere else would make it jump.
defineOp("gesture.grip", ({ ref }) => {
  const slider = elementOf(ref);
  if (!(slider instanceof HTMLInputElement) || slider.type !== "range") return undefined;
  const THUMB = 16;
  const min = Number(slider.min || 0);
  const share = (slider.valueAsNumber - min) / (Number(slider.max || 100) - min || 1);
  const { width, height } = slider.getBoundingClientRect();
  return width > height ? { x: THUMB / 2 + share * (width - THUMB), y: height / 2 } : undefined;
});
