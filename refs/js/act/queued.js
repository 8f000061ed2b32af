// After input, the browser holds the page's tasks back until it has drawn, so waiting for them costs a whole frame.
// This tells the action that plainly queued none: it changed a value or some text on the spot, and nothing else.

import { changes } from "../dom/changes.js";
import { closestDrawn } from "../dom/tree.js";
import { currentAction, listenDuringAction } from "./action.js";
import { askPageTimers } from "./turns.js";

const DEFERRING_CONTROLS = "a, summary, dialog, [popover], [popovertarget], [commandfor]";

let actionStart = { count: 0, reshapes: 0, url: "", edited: false, defers: false };

export function watchForQueuedWork() {
  actionStart = { count: changes.count, reshapes: changes.reshapes, url: location.href, edited: false, defers: false };
  listenDuringAction(["input", "click", "change", "submit", "keydown", "drop"], (/** @type {Event} */ event) => {
    const target = /** @type {Element} */ (event.composedPath()[0]);
    if (event.type === "input") actionStart.edited = true;
    else if (event instanceof KeyboardEvent) actionStart.defers ||= event.key === "Enter" || event.key === "Escape";
    else if (event.type === "click") actionStart.defers ||= closestDrawn(target, (each) => each.matches?.(DEFERRING_CONTROLS)) !== null;
    // A field that loses focus reports its change, which is no work. A file has yet to be read.
    else actionStart.defers ||= event.type !== "change" || (target instanceof HTMLInputElement && target.type === "file");
  });
}

export function mayHaveQueuedWork() {
  const { count, reshapes, url, edited, defers } = actionStart;
  // "No change" is said only after the page has had its turn.
  const answered = edited || changes.count !== count;
  return !currentAction() || !answered || defers || changes.reshapes !== reshapes || location.href !== url || !askPageTimers("unposted");
}
