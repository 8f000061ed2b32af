// Waits until the page has finished reacting: its tasks, timeouts, frames and animations. Go waits for the network.

import { extension, extensions } from "../base/ops.js";
import { hasWords } from "../base/strings.js";
import { changes, noticeChanges } from "../dom/changes.js";
import { textOf } from "../dom/text.js";
import { animates } from "./motion.js";
import { mayHaveQueuedWork } from "./queued.js";
import { askPageTimers, framesRequested, nextFrame, nextTask, pause } from "./turns.js";

const APPEARING_PROPERTIES = /^(opacity|visibility|display|transform|translate|scale|height|maxHeight|width|maxWidth|left|right|top|bottom|gridTemplateRows)$/;

// An animation that eases in changes nothing in its first ticks.
const IDLE_TICKS = 12;
/** In milliseconds. A timeout is told by the first of these that it is within. */
const LONG_TIMEOUTS = [1000, 2000, 5000, 10000];

/** What earlier waits learned about this document, so that it does not cost every call its bound. */
const habits = { restless: false, alwaysBusy: false };
let followingSince = 0;
const lastChange = { count: 0, at: 0 };

/** Says what the page is still busy with after a slice of time, and whether there was anything to wait for.
 * @param {go.refs.SettleArgs} args */
export async function settle({ resume, frames = 0, offline, times }) {
  const sliceEnds = performance.now() + times.slice;
  if (!resume) followingSince = 0;
  for (let i = 0; i < frames; i++) await nextFrame();
  let idleFrames = 0;
  let busy;
  do {
    const changesBefore = changes.count;
    const started = performance.now();
    if (busy || resume || frames || !offline || mayHaveQueuedWork()) {
      await nextTask();
      await nextTask();
    }
    noticeChanges();
    const now = performance.now();
    if (lastChange.count !== changes.count) Object.assign(lastChange, { count: changes.count, at: now });
    if ((busy = unfinishedLoad(times))) {
      await documentProgress();
      continue;
    }
    followingSince ||= now;
    const waited = now - followingSince;
    const follows = waited < (habits.restless ? times.restless : times.changes);
    // Tasks that take a while are a framework drawing in slices.
    const working = changes.count !== changesBefore || now - started > 4;
    if (waited < 3 * times.timeout && askPageTimers(times.timeout)) {
      busy = "timers";
      await pause(2);
      followingSince = Math.min(followingSince + performance.now() - now, now);
    } else if (follows && idleFrames < (askPageTimers("interval") ? IDLE_TICKS : framesRequested() || askPageTimers("loop") ? 2 : 0)) {
      busy = "frames";
      const before = changes.count;
      await nextFrame();
      idleFrames = changes.count === before ? idleFrames + 1 : 0;
    } else if (working && follows) {
      busy = "changes";
    } else if (waited < times.animation && isAnimating(times)) {
      busy = "animation";
      await nextFrame();
    } else if (extensions.terminal?.isAnswering() || awaitsContent(waited, times)) {
      busy = "content";
      await pause(10);
    } else {
      const goesOn = !follows && now - lastChange.at < 100;
      const changing = goesOn && !habits.restless;
      habits.restless = goesOn && (habits.restless || waited < times.changes + 100);
      return { waited: Boolean(busy), changing, timeout: askPageTimers(10000) ? LONG_TIMEOUTS.find(askPageTimers) : 0 };
    }
  } while (performance.now() < sliceEnds);
  return { busy, waited: true };
}

/** @param {go.waits.PageTimes} times */
function unfinishedLoad(times) {
  if (document.readyState === "complete") return undefined;
  const [timing] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const parsedAt = timing?.domContentLoadedEventEnd;
  if (!parsedAt) return "document";
  return performance.now() - parsedAt < (isBlank() ? times.placeholder : times.load) ? "load" : undefined;
}

function isBlank() {
  const { body } = document;
  return !body || (!textOf(body, 1) && !body.querySelector("input, canvas, iframe, img, video, svg, embed"));
}

/** Resolves when loading has moved on, or shortly in any case. */
function documentProgress() {
  return Promise.race([new Promise((resolve) => document.addEventListener("readystatechange", resolve, { once: true })), pause(10)]);
}

/** Whether the page shows only a promise of content, and has a timeout waiting that may keep it.
 * @param {number} waited @param {go.waits.PageTimes} times */
function awaitsContent(waited, times) {
  if (habits.alwaysBusy || !askPageTimers(times.placeholder) || !(isBlank() || extension("progress").showsProgress())) return false;
  habits.alwaysBusy = waited > times.placeholder;
  return true;
}

/** Whether something with content is fading or sliding, and will be done soon. A ripple has no content.
 * @param {go.waits.PageTimes} times */
function isAnimating(times) {
  return document.getAnimations().some((animation) => {
    const effect = /** @type {KeyframeEffect | null} */ (animation.effect);
    if (animation.playState !== "running" || !effect?.target || effect.pseudoElement) return false;
    const left = Number(effect.getComputedTiming().endTime) - Number(animation.currentTime);
    // A label that floats out of a field's way hides nothing.
    const matters = effect.target.localName !== "label" && effect.target.localName !== "legend" && hasWords(effect.target.textContent ?? "");
    return left < times.animation && matters && animates(effect, APPEARING_PROPERTIES);
  });
}
