// Tells whether an element is still on its way to where it will stay.

import { inViewport } from "../dom/boxes.js";
import { changes, followChanges } from "../dom/changes.js";
import { scrollTimes } from "../dom/scrolling.js";
import { closestDrawn, holds } from "../dom/tree.js";
import { nextFrame } from "./turns.js";

const RECENTLY_MS = 80;
const LONGEST_ARRIVAL_MS = 3000;
const MOVING_PROPERTIES = /^(transform|translate|scale|rotate|left|right|top|bottom|inset|margin|width|height|max|offset|padding)/;

/** What may be moving an element, if anything. @param {Element} element @returns {"arriving" | "looping" | "script" | undefined} */
export function motionOf(element) {
  const now = performance.now();
  const animations = document.getAnimations().filter((animation) => {
    const effect = /** @type {KeyframeEffect | null} */ (animation.effect);
    return animation.playState === "running" && effect?.target && !effect.pseudoElement && holds(effect.target, element) && animates(effect, MOVING_PROPERTIES);
  });
  if (animations.length) return animations.some((each) => Number(each.effect?.getComputedTiming().endTime) < LONGEST_ARRIVAL_MS) ? "arriving" : "looping";
  /** @param {number | undefined} time */
  const isRecent = (time) => now - (time ?? -Infinity) < RECENTLY_MS;
  const scripted = isRecent(changes.observedSince) || isRecent(scrollTimes.get(document)) ||
    closestDrawn(element, (each) => isRecent(restyledAt.get(each)) || (each !== element && isRecent(scrollTimes.get(each))));
  return scripted ? "script" : undefined;
}

/** @param {Element} element */
export async function isMoving(element) {
  const motion = motionOf(element);
  if (!motion) return false;
  // On a busy machine an animation can stand still for many frames, so one that will end is simply waited for.
  if (motion === "arriving") return true;
  if (motion === "looping") await nextFrame();
  const before = element.getBoundingClientRect();
  await nextFrame();
  const after = element.getBoundingClientRect();
  const drift = Math.hypot(after.x + after.width / 2 - before.x - before.width / 2, after.y + after.height / 2 - before.y - before.height / 2);
  // A button that pulses for ever stays where it is.
  return drift > 0.5 || (drift > 0 && !inViewport(after));
}

/** @param {KeyframeEffect} effect @param {RegExp} properties */
export function animates(effect, properties) {
  return effect.getKeyframes().some((frame) => Object.keys(frame).some((name) => name !== "offset" && properties.test(name)));
}

/** When each element's inline style last changed, which is how scripts move things. @type {WeakMap<Node, number>} */
const restyledAt = new WeakMap();

followChanges({ changed: (node, attribute) => void (attribute === "style" && restyledAt.set(node, performance.now())) });
