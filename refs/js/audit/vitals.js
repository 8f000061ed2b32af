// The document's web vitals, from what the browser has kept of its performance entries.

import { defineOp } from "../base/ops.js";
import { closestDrawn, parentOrHost } from "../dom/tree.js";
import { culpritOf } from "./culprit.js";

/** How many entries of a type the browser keeps for a late observer. */
const [SHIFTS_KEPT, LONG_FRAMES_KEPT] = [150, 200];
const LONG_TASK = 50;

defineOp("audit.vitals", async () => {
  const [navigation] = /** @type {any[]} */ (performance.getEntriesByType("navigation"));
  // A prerendered page starts when it is shown.
  const start = navigation?.activationStart ?? 0;
  const hiddenAt = pastEntries("visibility-state").find(({ name, startTime }) => name === "hidden" && startTime >= start)?.startTime ?? Infinity;
  if (!document.hidden) await Promise.race([new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))), new Promise((done) => setTimeout(done, 200))]);
  const paint = pastEntries("largest-contentful-paint").findLast(({ startTime }) => startTime < hiddenAt);
  const [shifts, frames] = [pastEntries("layout-shift"), pastEntries("long-animation-frame")];
  const worst = worstShifts(shifts.filter(({ hadRecentInput }) => !hadRecentInput));
  const drawn = performance.getEntriesByType("paint").length > 0;
  return {
    ttfb: navigation?.responseStart > 0 ? Math.max(0, navigation.responseStart - start) : undefined,
    lcp: paint && Math.max(0, paint.startTime - start), lcpElement: culpritIfThere(paint?.element),
    cls: drawn ? scoreOf(worst) : undefined, ...causeOfShift(worst),
    tasks: longTasks(frames),
    wasHidden: hiddenAt < Infinity, full: shifts.length >= SHIFTS_KEPT || frames.length >= LONG_FRAMES_KEPT,
  };
});

/** @param {string} type @returns {any[]} */
function pastEntries(type) {
  const observer = new PerformanceObserver(() => {});
  observer.observe({ type, buffered: true });
  const entries = observer.takeRecords();
  observer.disconnect();
  return entries;
}

/** @param {Node | null | undefined} node */
function culpritIfThere(node) {
  const element = node && (node instanceof Element ? node : parentOrHost(node));
  return element?.isConnected ? culpritOf(element) : undefined;
}

/** @param {{value: number}[]} shifts */
function scoreOf(shifts) {
  return shifts.reduce((sum, { value }) => sum + value, 0);
}

/** CLS is the worst burst: shifts less than 1 s apart, for at most 5 s. @template {{value: number, startTime: number}} T @param {T[]} shifts */
function worstShifts(shifts) {
  /** @type {T[][]} */
  const bursts = [];
  for (const shift of shifts) {
    const burst = bursts.at(-1);
    if (burst && shift.startTime - burst[burst.length - 1].startTime < 1000 && shift.startTime - burst[0].startTime < 5000) burst.push(shift);
    else bursts.push([shift]);
  }
  return bursts.reduce((worst, burst) => (scoreOf(burst) > scoreOf(worst) ? burst : worst), []);
}

/** The browser names only what moved. What stands right above it, and is as tall as the move, has pushed it. @param {any[]} shifts */
function causeOfShift(shifts) {
  const largest = shifts.reduce((worst, shift) => (shift.value > worst.value ? shift : worst), shifts[0]);
  const moved = largest?.sources.find((/** @type {any} */ source) => source.node?.isConnected);
  if (!moved) return {};
  const { node, previousRect, currentRect } = moved;
  const by = currentRect.height && previousRect.height ? Math.round(currentRect.top - previousRect.top) : 0;
  const above = closestDrawn(node instanceof Element ? node : null, (each) => each.previousElementSibling)?.previousElementSibling;
  const fits = above && by > 0 && Math.abs(above.getBoundingClientRect().height - by) <= by / 10;
  return { shifted: culpritIfThere(node), shiftedBy: by, pusher: fits ? culpritOf(above) : undefined };
}

/** Goes by the scripts of long frames: those are the page's own, while a long task may be tabwire's. @param {any[]} frames */
function longTasks(frames) {
  const inputs = pastEntries("event").filter(({ target }) => target?.isConnected);
  const scripts = frames.flatMap((frame) => frame.scripts).map((script) => ({ script, ms: script.duration - script.pauseDuration }));
  return scripts.filter(({ script, ms }) => ms >= LONG_TASK && (script.sourceURL || script.invokerType === "event-listener")).map(({ script, ms }) => {
    const input = inputs.find(({ processingStart, processingEnd }) => processingStart - 1 <= script.startTime && script.startTime + ms / 2 < processingEnd);
    return {
      ms: Math.round(ms), age: performance.now() - script.startTime, url: script.sourceURL, function: script.sourceFunctionName,
      offset: script.sourceCharPosition, event: input?.name, target: culpritIfThere(input?.target),
    };
  }).sort((a, b) => b.ms - a.ms);
}
