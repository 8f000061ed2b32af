// Confirms in the page that a press reached its element, and keeps one that would land on another from the page.

import { OpError } from "../base/errors.js";
import { changes } from "../dom/changes.js";
import { surfaceOf } from "../dom/surface.js";
import { closedRoots } from "../dom/tree.js";
import { ListBefore } from "../model/list-before.js";
import { giveUpOn, isReused } from "../model/refs.js";
import { expectInput, listenDuringAction, whenActionEnds } from "./action.js";
import { hasMoved, isOpenTo, LEAVING_EVENTS, lossOf, lostClick, MOVED, noteLeaving, strayed } from "./release.js";
import { obstruction, reaches, trySpots } from "./spots.js";
/** @import { Press } from "./release.js" */

const PRESS_EVENTS = ["pointerdown", "mousedown", "pointerup", "mouseup", "click", "auxclick", "contextmenu", "dblclick"];
// If the command is killed, the guard must not linger over a person's own clicks.
export const GUARD_LIFETIME_MS = 5000;

/** @type {Press | undefined} */
let guarded;

/** @param {Element} element @param {Point} point @param {boolean} follows whether the release is to follow an element that the press moves */
export function guardPress(element, point, follows) {
  guarded?.stop?.();
  // The page has seen the button go down, and must not see that twice.
  const owed = guarded?.element === element && (guarded.held || guarded.owed) ? guarded : undefined;
  /** @type {Press} */
  const press = {
    element, point, box: surfaceOf(element).getBoundingClientRect(), list: owed?.list ?? new ListBefore(element),
    events: owed?.events ?? [], leftField: owed?.leftField, owed: Boolean(owed), follows: follows && !owed,
  };
  const expires = performance.now() + GUARD_LIFETIME_MS;
  const changesAtAim = changes.count;
  press.stop = listenDuringAction([...PRESS_EVENTS, ...LEAVING_EVENTS, "pointermove"], (/** @type {MouseEvent} */ event) => {
    if (LEAVING_EVENTS.includes(event.type)) return noteLeaving(press, event);
    const isOurs = event.isTrusted && Math.hypot(event.clientX - point.x, event.clientY - point.y) < 3;
    if (!isOurs || (press.landed === undefined && event.timeStamp > expires)) return;
    if (event.type === "pointermove") press.approached = true;
    else judgeEvent(press, event, changes.count !== changesAtAim);
  });
  guarded = press;
  whenActionEnds(() => (guarded = undefined));
  expectInput(() => confirmPress(press), () => lostClick(press));
}

/** @param {Press} press @param {MouseEvent} event @param {boolean} pageChanged since the aim */
function judgeEvent(press, event, pageChanged) {
  const { element, list } = press;
  const target = /** @type {Element} */ (event.composedPath()[0]);
  const onElement = isOnElement(press, target);
  if (press.landed === undefined) {
    press.reused = pageChanged && list.mayHaveTurnedOver() && isReused(element);
    press.landed = onElement && !press.reused;
  } else if (press.landed && !press.held && event.type === "pointerup" && event.button !== 2) {
    const isFirst = !press.events.some(({ type }) => type === "pointerup");
    press.owed = false;
    press.reused ||= isFirst && list.hasShifted();
    press.held = isFirst && !onElement && !press.reused && hasEvaded(press);
    if (!press.held && event.button === 0) press.lost ??= lossOf(press, onElement ? undefined : target, isFirst);
  }
  const repeats = press.owed && event.type.endsWith("down");
  if (press.landed && !press.reused && !press.held && !repeats) return void press.events.push(event);
  press.stoppedAt ??= target;
  // The release is on its way already. A listener that the page put on the window comes before ours, and must see no click on what lies here.
  if (!press.landed && event instanceof PointerEvent && event.type === "pointerdown") document.documentElement.setPointerCapture(event.pointerId);
  // Cancelling this one would cancel the mouseup too.
  if (!(repeats && event.type === "pointerdown")) event.preventDefault();
  event.stopImmediatePropagation();
}

/** From the window, a closed shadow root hides the real target. @param {Press} press @param {Element} target */
export function isOnElement(press, target) {
  return reaches(press.element, target) || (closedRoots.has(target) && isOpenTo(press));
}

/** Whether the press has moved its element to where a release could still reach it. @param {Press} press */
export function hasEvaded(press) {
  return press.follows && hasMoved(press) && !isOpenTo(press) && Boolean(trySpots(press.element, surfaceOf(press.element), {}).point);
}

/** Go asks after the release, or before it where a press could land in another frame. @param {Press} press */
function confirmPress(press) {
  const { element } = press;
  // Without a doctype, a bare :active matches only links.
  const isDown = surfaceOf(element).matches(":is(*):active");
  // A page's own listeners on the window can hide every event from ours, but not the state that they cause.
  if (press.landed === undefined && (isDown || (press.approached && (!element.isConnected || isOpenTo(press))))) press.landed = true;
  press.held ||= press.landed && isDown && !press.events.some(({ type }) => type === "pointerup") && hasEvaded(press);
  if (press.held) throw strayed(press, MOVED, { releaseHeld: true });
  if (press.landed) return;
  if (!press.stoppedAt) throw new OpError("not_delivered", "did not get the press", { element, lasting: true, hint: "tabwire screenshot    # shows what lies there" });
  const failure = press.reused ? giveUpOn(element)
    : element.isConnected ? obstruction(element, press.stoppedAt) : new OpError("detached", "the element was replaced as the pointer came");
  failure.about.intercepted = true;
  press.stop?.();
  throw failure;
}
