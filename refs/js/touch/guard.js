// Confirms in the page that a touch, and the click that the browser makes of it, reached their element. What would land
// on another is kept from the page.

import { expectInput, whenActionEnds } from "../act/action.js";
import { GUARD_LIFETIME_MS, hasEvaded, isOnElement } from "../act/press.js";
import { isOpenTo, LEAVING_EVENTS, lossOf, lostClick, MOVED, noteLeaving, strayed } from "../act/release.js";
import { obstruction } from "../act/spots.js";
import { OpError } from "../base/errors.js";
import { defineOp } from "../base/ops.js";
import { surfaceOf } from "../dom/surface.js";
import { closestDrawn } from "../dom/tree.js";
import { ListBefore } from "../model/list-before.js";
import { elementOf, giveUpOn, isReused } from "../model/refs.js";

const TOUCH_EVENTS = ["pointerdown", "touchstart", "pointerup", "touchend", "pointercancel", "touchcancel"];
const TAP_EVENTS = ["mousedown", "mouseup", "click", "dblclick"];
// On a page that can be zoomed, the browser waits some 300 ms for a second tap before it clicks.
const EVENT_WITHIN_MS = 1000;

/**
 * @typedef {object} Tapping
 * @property {number} lifts how many more times the finger is to be lifted
 * @property {boolean} [cancelled]
 * @property {() => void} [wake] tells the confirmation that an event has come
 * @property {Element} [neighbour] what the browser took the tap to mean instead
 */
/** @typedef {import("../act/release.js").Press & Tapping} GuardedTouch */

/** @type {GuardedTouch | undefined} */
let lastTouch;

defineOp("touch.guard", ({ ref, point, taps }) => {
  const element = elementOf(ref);
  lastTouch?.stop?.();
  // The page has seen the finger and the press, and is owed only the click.
  const owed = lastTouch?.element === element && Boolean(lastTouch.held || lastTouch.owed);
  /** @type {GuardedTouch} */
  const touch = { element, point, box: surfaceOf(element).getBoundingClientRect(), list: new ListBefore(element), events: [], owed, follows: !owed, lifts: taps };
  const listening = new AbortController();
  const signal = AbortSignal.any([listening.signal, AbortSignal.timeout(GUARD_LIFETIME_MS)]);
  /** @param {Event} event */
  const judge = (event) => {
    if (LEAVING_EVENTS.includes(event.type)) return noteLeaving(touch, event);
    if (!event.isTrusted) return;
    if (TAP_EVENTS.includes(event.type)) judgeTap(touch, event);
    else judgeTouch(touch, event);
    touch.wake?.();
  };
  // Listeners for touches on the window are passive unless told otherwise.
  for (const type of [...TOUCH_EVENTS, ...(taps ? TAP_EVENTS : []), ...LEAVING_EVENTS]) addEventListener(type, judge, { capture: true, passive: false, signal });
  touch.stop = () => listening.abort();
  lastTouch = touch;
  whenActionEnds(() => {
    listening.abort();
    lastTouch = undefined;
  });
  let isDown = false;
  // Go asks once when the finger is down, and for a tap again when it is up.
  expectInput(() => (isDown ? confirmTap(touch) : void (isDown = confirmTouch(touch))), () => lostClick(touch));
});

// A tab that is hidden again before it has heard that a touch is over takes the next one for the same.
defineOp("touch.awaitEnd", async () => {
  const touch = lastTouch;
  if (touch?.stoppedAt) await until(touch, () => touch.cancelled);
});

defineOp("touch.dragsNatively", ({ ref }) => closestDrawn(elementOf(ref), (each) => each.getAttribute("draggable") === "true") !== null);

/** A touch stays with the element on which it began. @param {GuardedTouch} touch @param {Event} event */
function judgeTouch(touch, event) {
  const target = /** @type {Element} */ (event.composedPath()[0]);
  if (touch.landed === undefined) {
    if (event instanceof PointerEvent && event.pointerType !== "touch") return;
    touch.reused = touch.list.mayHaveTurnedOver() && isReused(touch.element);
    touch.landed = isOnElement(touch, target) && !touch.reused;
    if (!touch.landed && !touch.reused && isOpenTo(touch)) touch.neighbour = target;
  }
  if (event.type === "pointerup") touch.lifts--;
  touch.cancelled ||= event.type === "touchcancel";
  if (touch.landed && !touch.owed) return void touch.events.push(event);
  event.stopImmediatePropagation();
  if (touch.landed) return;
  touch.stoppedAt ??= target;
  if (event.cancelable) event.preventDefault();
}

/** The mouse events of a tap go to whatever lies under the finger by then. @param {GuardedTouch} touch @param {Event} event */
function judgeTap(touch, event) {
  const target = /** @type {Element} */ (event.composedPath()[0]);
  const { events } = touch;
  const isFirst = !events.some(({ type }) => type === "click");
  const onElement = isOnElement(touch, target);
  if (event.type !== "dblclick" && !(event.type === "click" && events.at(-1)?.type === "mouseup" && onElement)) {
    touch.reused ||= isFirst && touch.list.hasShifted();
    if (isFirst && !onElement && !touch.reused && isOpenTo(touch)) touch.neighbour ??= target;
    touch.held ||= isFirst && !onElement && !touch.reused && hasEvaded(touch);
    if (!touch.held) touch.lost ??= lossOf(touch, onElement ? undefined : target, isFirst);
  }
  const repeats = touch.owed && event.type === "mousedown";
  if (onElement && !touch.reused && !touch.held && !repeats) return void events.push(event);
  if (!repeats) touch.stoppedAt ??= target;
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {GuardedTouch} touch */
function confirmTouch(touch) {
  const { element, stoppedAt } = touch;
  if (touch.landed) return true;
  if (touch.neighbour) throw tooClose(element);
  if (!stoppedAt) throw new OpError("not_delivered", "did not get the touch", { element, lasting: true, hint: "tabwire screenshot    # shows what lies there" });
  const failure = touch.reused ? giveUpOn(element) : element.isConnected ? obstruction(element, stoppedAt) : new OpError("detached", "the element was replaced as the finger came");
  failure.about.intercepted = true;
  throw failure;
}

/** @param {GuardedTouch} touch @param {() => unknown} holds is asked after each event */
function until(touch, holds) {
  return new Promise((resolve) => {
    setTimeout(resolve, EVENT_WITHIN_MS);
    touch.wake = () => void (holds() && resolve(undefined));
    touch.wake();
  });
}

/** @param {GuardedTouch} touch */
async function confirmTap(touch) {
  const { element, events } = touch;
  // A page that cancels a touch handles it by itself, and gets no click.
  const isHandled = () => events.some((event) => event.type.startsWith("touch") && event.defaultPrevented);
  const isClicked = () => events.some(({ type }) => type === "click");
  const isOver = () => touch.lifts <= 0 && (isHandled() || isClicked() || touch.stoppedAt);
  await until(touch, isOver);
  if (touch.held) throw strayed(touch, MOVED, { releaseHeld: true });
  if (touch.neighbour) throw tooClose(element);
  if (isOver() || !element.isConnected) return;
  touch.lost ??= lossOf(touch, undefined, true);
  if (!touch.lost) throw new OpError("not_delivered", "got the touch, but the browser made no click of it", { element, lasting: true });
}

/** As on a phone, the browser moves a touch to a control that a fingertip would cover. @param {Element} element */
function tooClose(element) {
  return new OpError("not_delivered", "is so close to another control that the browser gives that the tap; it was kept from the page", {
    element, lasting: true, hint: "tabwire click TARGET --offset X,Y    # further from that control",
  });
}
