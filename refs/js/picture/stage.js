// Gets the page ready for a picture, and says where things lie in it.

import { trySpots } from "../act/spots.js";
import { nextFrame } from "../act/turns.js";
import { OpError } from "../base/errors.js";
import { defineOp } from "../base/ops.js";
import { boxesOf, inViewport, styleOf } from "../dom/boxes.js";
import { ownerOf } from "../dom/frame-owner.js";
import { visibleFrameIds } from "../dom/frames.js";
import { frameIdOf } from "../dom/inspection.js";
import { isVisible } from "../dom/presence.js";
import { queryAll } from "../dom/queries.js";
import { isDisabled } from "../dom/roles.js";
import { overflows, rememberScroll } from "../dom/scrolling.js";
import { surfaceOf } from "../dom/surface.js";
import { closestDrawn, drawnParent, elementAt, focusedElement, windowOf } from "../dom/tree.js";
import { elementOf, entriesByRef } from "../model/refs.js";

/** Undoes the scrolling and all else that a picture needed. @type {(() => void)[]} */
const toUndo = [];
// What is hidden comes back by itself if the command is killed.
const HIDDEN_MS = 35000;

defineOp("picture.stage", () => {
  const root = document.scrollingElement ?? document.documentElement;
  const middle = elementAt(innerWidth / 2, innerHeight / 2);
  const scroller = closestDrawn(middle, (box) => box !== root && /auto|scroll/.test(styleOf(box).overflowY) && overflows(box));
  const scrollsInside = scroller !== null && root.scrollHeight <= innerHeight;
  return { width: innerWidth, height: innerHeight, density: devicePixelRatio, hidden: document.hidden, scrollsInside, hasFocus: document.activeElement?.matches(":not(body), :read-write") ?? false };
});

// Returns the frame that has the focus, if one does.
defineOp("picture.hideCaret", () => {
  const focused = focusedElement() ?? document.body;
  if (focused && windowOf(focused)) return [frameIdOf(focused)];
  if (focused) restyle(focused, "caretColor", "transparent");
  return [];
});

defineOp("picture.hideScrollbars", () => {
  const frames = visibleFrameIds();
  const scrollers = queryAll("*").filter((box) => (box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth) && /auto|scroll/.test(styleOf(box).overflow));
  for (const box of [document.documentElement, ...scrollers]) restyle(box, "scrollbarWidth", "none");
  return frames;
});

/** Goes through an animation, which changes no markup. @param {Element} element @param {string} property @param {string} value */
function restyle(element, property, value) {
  const animation = element.animate({ [property]: [value, value] }, HIDDEN_MS);
  toUndo.push(() => animation.cancel());
}

// Notes the scroll positions around a frame, which scrolling to an element inside it will change.
defineOp("picture.holdScroll", ({ frame = "" }) => void toUndo.push(rememberScroll(ownerOf(frame))));

/** Where the page was before it was scrolled aside. @type {{left: number, top: number} | undefined} */
let restingAt;

// Scrolls the page to a distance from where it was.
defineOp("picture.scrollAside", async ({ x, y }) => {
  const from = restingAt ?? { left: scrollX, top: scrollY };
  if (!restingAt) toUndo.push(() => (restingAt = void scrollTo({ ...from, behavior: "instant" })));
  restingAt = from;
  scrollTo({ left: from.left + x, top: from.top + y, behavior: "instant" });
  await nextFrame();
});

defineOp("picture.undo", () => toUndo.splice(0).reverse().forEach((undo) => undo()));

// Scrolls an element into view, unless all of it is.
defineOp("picture.bringIntoView", async ({ ref }) => {
  const element = surfaceOf(elementOf(ref));
  if (!isVisible(element)) throw new OpError("not_visible", "is not visible", { element });
  const { width, height, top, left, bottom, right } = element.getBoundingClientRect();
  const shown = unclippedPart(element);
  const whole = shown.width >= width - 1 && shown.height >= height - 1 && top >= 0 && left >= 0 && bottom <= innerHeight && right <= innerWidth;
  if (whole && window === window.top) return;
  toUndo.push(rememberScroll(element));
  // The middle is clear of pinned headers.
  element.scrollIntoView({ block: height < innerHeight ? "center" : "start", inline: "nearest", behavior: "instant" });
  await nextFrame();
  await nextFrame();
});

// The part of an element, or of a frame's owner, that the boxes around it let show.
defineOp("picture.unclipped", ({ ref = 0, frame }) => {
  const { left, top, right, bottom } = unclippedPart(frame ? ownerOf(frame) : surfaceOf(elementOf(ref)));
  return [{ x: left, y: top }, { x: right, y: bottom }];
});

/** @param {Element} element */
function unclippedPart(element) {
  const own = element.getBoundingClientRect();
  let { left, top, right, bottom } = own.width * own.height > 0 ? own : (boxesOf(element)[0] ?? own);
  let { position } = styleOf(element);
  for (let box = drawnParent(element); box && box !== document.documentElement && position !== "fixed"; box = drawnParent(box)) {
    const style = styleOf(box);
    if (position === "absolute" && style.position === "static") continue;
    position = style.position;
    // The body's overflow is the viewport's, unless the root has one of its own.
    if (style.overflow === "visible" || /^(inline|contents)$/.test(style.display)) continue;
    if (box === document.body && styleOf(document.documentElement).overflow === "visible") continue;
    const edge = box.getBoundingClientRect();
    [left, top, right, bottom] = [Math.max(left, edge.left), Math.max(top, edge.top), Math.min(right, edge.right), Math.min(bottom, edge.bottom)];
  }
  return new DOMRect(left, top, Math.max(right - left, 0), Math.max(bottom - top, 0));
}

// The corners of those refs that are this document's and that a picture would show, two points for each.
defineOp("picture.pictured", ({ refs }) => {
  const found = refs.flatMap((ref) => {
    const element = entriesByRef.get(ref)?.element.deref();
    if (!element?.isConnected) return [];
    const surface = surfaceOf(element);
    const box = unclippedPart(surface);
    const covered = inViewport(box) && !trySpots(element, surface, {}).point && !isDisabled(element);
    return box.width * box.height > 0 && !covered ? [{ ref, box }] : [];
  });
  const corners = found.flatMap(({ box }) => [{ x: box.left, y: box.top }, { x: box.right, y: box.bottom }]);
  return { refs: found.map(({ ref }) => ref), corners, frames: visibleFrameIds() };
});
