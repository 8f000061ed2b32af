// Gives the page a turn: a task, a frame or some time.

let lastFrameId = 0;

/** Whether the page has asked for an animation frame since the last look. All worlds draw ids from one counter. */
export function framesRequested() {
  const id = requestAnimationFrame(() => {});
  cancelAnimationFrame(id);
  const requested = id > lastFrameId + 1;
  lastFrameId = id;
  return requested;
}

/** Resolves after the next frame, or soon anyway where none is drawn. */
export function nextFrame() {
  // A hidden page and a frame out of sight draw nothing. A visible page always does, if late on a busy machine.
  const timeout = document.hidden || window !== top ? 100 : 1000;
  return new Promise((resolve) => {
    lastFrameId++;
    const timer = setTimeout(resolve, timeout);
    requestAnimationFrame(() => {
      clearTimeout(timer);
      nextTask().then(resolve);
    });
  });
}

/** Resolves after the tasks that are already queued. Unlike a timeout, a message is never throttled. */
export function nextTask() {
  return new Promise((resolve) => {
    taskWaiters.push(resolve);
    taskChannel.port2.postMessage(null);
  });
}

/** @type {((value: unknown) => void)[]} */
const taskWaiters = [];
const taskChannel = new MessageChannel();
taskChannel.port1.onmessage = () => taskWaiters.shift()?.(undefined);

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => void setTimeout(resolve, milliseconds));
}

/**
 * Asks page/timers.js whether a timeout of at most this delay is waiting, whether a fast interval or loop of timeouts
 * is running, whether the page has posted itself no task, or whether its loading was watched;
 * or tells it to start or stop, or of input that it cannot hear.
 * @param {number | "interval" | "loop" | "unposted" | "sawLoad" | "start" | "stop" | "input"} question
 */
export function askPageTimers(question) {
  return !dispatchEvent(new CustomEvent("tabwire:timers", { detail: String(question), cancelable: true }));
}
