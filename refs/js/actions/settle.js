// Waits until the page has finished reacting: its tasks, timeouts, frames and animations. Go waits for the network.

const SLICE_MS = 200; // Go looks at the network and the deadline this often
const LOAD_GRACE_MS = 250; // for scripts that start on the load event, which a slow image can hold up for ever
const TIMEOUT_HORIZON_MS = 600; // debounces are shorter; what hides a toast is longer
const PLACEHOLDER_HORIZON_MS = 3000; // a page that shows nothing yet is worth a longer wait
const FOLLOW_MS = 700; // a page that changes for longer than this never stops
const ANIMATION_HORIZON_MS = 1000;
const APPEARING_PROPERTIES = /^(opacity|visibility|display|transform|translate|scale|height|maxHeight|width|maxWidth|left|right|top|bottom|gridTemplateRows)$/;
const BUSY_SELECTOR = '[aria-busy=true], [role=progressbar]:not([aria-valuenow]), progress:not([value]), [class*=spinner], [class*=skeleton]';

/** What earlier waits learned about this document, so that it does not cost every call its bound. */
const habits = { restless: false, alwaysBusy: false, slowRequests: /** @type {string[]} */ ([]) };
let followingSince = 0;

/**
 * @param {{resume?: boolean, frames?: number, concludes?: boolean, offline?: boolean, next?: Foresight}} args
 *   resume continues the previous call's wait;
 *   frames is how many must be drawn in any case; offline says that the action has loaded nothing;
 *   concludes ends the action if there was nothing to wait for or to report, once next has its answer
 * @returns {Promise<{busy?: string, slowRequests: string[], concluded?: boolean, foreseen?: unknown}>}
 */
ops.settle = async ({ resume, frames = 0, concludes, offline, next }) => {
  const sliceEnds = performance.now() + SLICE_MS;
  if (!resume) followingSince = 0;
  for (let i = 0; i < frames; i++) await nextFrame();
  let idleFrames = 0;
  let busy;
  do {
    const changesBefore = changeCount;
    const started = performance.now();
    if (busy || resume || frames || !offline || mayHaveQueuedWork()) {
      await nextTask();
      await nextTask();
    }
    noticeChanges();
    const now = performance.now();
    if ((busy = unfinishedLoad())) {
      await documentProgress();
      continue;
    }
    followingSince ||= now;
    const waited = now - followingSince;
    const follows = waited < (habits.restless ? 40 : FOLLOW_MS);
    // Tasks that take a while are a framework drawing in slices.
    const working = changeCount !== changesBefore || now - started > 4;
    if (waited < 3 * TIMEOUT_HORIZON_MS && askPageTimers(TIMEOUT_HORIZON_MS)) {
      busy = "timers";
      await pause(2);
      followingSince = Math.min(followingSince + performance.now() - now, now);
    } else if (framesRequested() && idleFrames < 2 && follows) {
      busy = "frames";
      const changes = changeCount;
      await nextFrame();
      idleFrames = changeCount === changes ? idleFrames + 1 : 0;
    } else if (working && follows) {
      busy = "changes";
    } else if (waited < ANIMATION_HORIZON_MS && isAnimating()) {
      busy = "animation";
      await nextFrame();
    } else if (awaitsContent(waited)) {
      busy = "content";
      await pause(10);
    } else {
      habits.restless = !follows && (habits.restless || waited < FOLLOW_MS + 100);
      const untroubled = concludes && !busy && !hasTrouble();
      const foreseen = untroubled && next ? foresee(next.op, next.args) : undefined;
      const concluded = untroubled && (!next || foreseen !== undefined);
      if (concluded) concludeAction();
      return { slowRequests: habits.slowRequests, concluded, foreseen };
    }
  } while (performance.now() < sliceEnds);
  return { busy, slowRequests: habits.slowRequests };
};

/** @param {string[]} requests those that outlasted the wait */
function rememberSlowRequests(requests) {
  habits.slowRequests = [...new Set([...requests, ...habits.slowRequests])].slice(0, 20);
}

/** @returns {"document" | "load" | undefined} */
function unfinishedLoad() {
  if (document.readyState === "complete") return undefined;
  const [timing] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const parsedAt = timing?.domContentLoadedEventEnd;
  if (!parsedAt) return "document";
  return performance.now() - parsedAt < (isBlank() ? PLACEHOLDER_HORIZON_MS : LOAD_GRACE_MS) ? "load" : undefined;
}

/** Resolves when loading has moved on, or shortly in any case. */
function documentProgress() {
  return Promise.race([new Promise((resolve) => document.addEventListener("readystatechange", resolve, { once: true })), pause(10)]);
}

/** Whether the page shows only a promise of content, and has a timeout waiting that may keep it. @param {number} waited */
function awaitsContent(waited) {
  if (habits.alwaysBusy || !askPageTimers(PLACEHOLDER_HORIZON_MS) || !(isBlank() || showsProgress())) return false;
  habits.alwaysBusy = waited > PLACEHOLDER_HORIZON_MS;
  return true;
}

function isBlank() {
  const { body } = document;
  return !body || (!textOf(body, 1) && !body.querySelector("input, canvas, iframe, img, video, svg, embed"));
}

function showsProgress() {
  if ([...document.querySelectorAll(BUSY_SELECTOR)].some(isVisible)) return true;
  return /\b(loading|saving|searching|sending|please wait)(…|\.\.\.|$)/i.test(textOf(document.body, 2000));
}

/** Whether something with content is fading or sliding, and will be done soon. A ripple has no content. */
function isAnimating() {
  return document.getAnimations().some((animation) => {
    const effect = /** @type {KeyframeEffect | null} */ (animation.effect);
    if (animation.playState !== "running" || !effect?.target || effect.pseudoElement) return false;
    const left = Number(effect.getComputedTiming().endTime) - Number(animation.currentTime);
    // A label that floats out of a field's way hides nothing.
    const matters = effect.target.localName !== "label" && effect.target.localName !== "legend" && hasWords(effect.target.textContent ?? "");
    return left < ANIMATION_HORIZON_MS && matters && animates(effect, APPEARING_PROPERTIES);
  });
}

/**
 * Asks page/timers.js whether a timeout of at most this delay is waiting, or whether the page has posted itself no
 * task, or tells it to start or stop.
 * @param {number | "unposted" | "start" | "stop"} question
 */
function askPageTimers(question) {
  return !dispatchEvent(new CustomEvent("tabwire:timers", { detail: String(question), cancelable: true }));
}
