// After input, the browser holds the page's tasks back until it has drawn, so waiting for them costs a whole frame.
// This tells the action that plainly queued none: it changed a value or some text on the spot, and nothing else.

const DEFERRING_CONTROLS = "a, summary, dialog, [popover], [popovertarget], [commandfor]";

let actionStart = { changes: 0, reshapes: 0, url: "", edited: false, defers: false };

function watchForQueuedWork() {
  actionStart = { changes: changeCount, reshapes: reshapeCount, url: location.href, edited: false, defers: false };
  listenDuringAction(["input", "click", "change", "submit", "keydown", "drop"], (/** @type {Event} */ event) => {
    const target = /** @type {Element} */ (event.composedPath()[0]);
    if (event.type === "input") actionStart.edited = true;
    else if (event instanceof KeyboardEvent) actionStart.defers ||= event.key === "Enter" || event.key === "Escape";
    else if (event.type === "click") actionStart.defers ||= closestDrawn(target, (each) => each.matches?.(DEFERRING_CONTROLS)) !== null;
    // A field that loses focus reports its change, which is no work. A file has yet to be read.
    else actionStart.defers ||= event.type !== "change" || (target instanceof HTMLInputElement && target.type === "file");
  });
}

function mayHaveQueuedWork() {
  const { changes, reshapes, url, edited, defers } = actionStart;
  // "No change" is said only after the page has had its turn.
  const answered = edited || changeCount !== changes;
  return !action || !answered || defers || reshapeCount !== reshapes || location.href !== url || !askPageTimers("unposted");
}
