/**
 * Runs in the page's own world, and follows what a click sets off: timers, requests and messages. A download that begins
 * long after all of these was ordered by something earlier. Times are in milliseconds from now.
 * @param {number} lifetime ends it if the command is killed
 */
(lifetime) => {
  const LEADS_ON_MS = 300; // what begins this soon after a cause is part of it
  const SAVES_MS = 1000; // what the page does to a file cannot all be seen
  const TICK_MS = 50;
  const realm = /** @type {any} */ (window);
  const origin = performance.now();
  const ended = new AbortController();
  /** @type {[number, number][]} when the page was doing the click's work */
  const causes = [];
  let lastTick = origin;
  let sent = Infinity; // when that work first asked a server or a worker for something
  let unanswered = 0;

  /** @param {number} time @param {number} within */
  const follows = (time, within) => causes.some(([from, to]) => time >= from - TICK_MS && time <= to + within);
  const cause = (from = performance.now(), to = from) => {
    const last = causes.at(-1);
    if (last && from >= last[0] && from <= last[1] + TICK_MS) last[1] = Math.max(last[1], to);
    else causes.push([from, to]);
  };
  // A server may tell of a file through a poll or a socket that was there before, but not before it has answered.
  const mayBeAnswer = (/** @type {number} */ time) => time >= sent && unanswered === 0;

  /** @param {PerformanceEntry[]} requests */
  const noteRequests = (requests) => requests.forEach(({ startTime, duration }) => {
    if (follows(startTime, LEADS_ON_MS) || mayBeAnswer(startTime)) cause(startTime + duration);
  });
  const observer = new PerformanceObserver((list) => noteRequests(list.getEntries()));
  observer.observe({ type: "resource" });
  const catchUp = () => {
    noteRequests(observer.takeRecords());
    // A late tick is a script that has been computing.
    const now = performance.now();
    if (now - lastTick > 3 * TICK_MS && follows(lastTick + TICK_MS, LEADS_ON_MS)) cause(lastTick, now);
    lastTick = now;
  };
  const isCaused = (time = performance.now()) => {
    catchUp();
    return follows(time, LEADS_ON_MS);
  };
  const ticks = setInterval(catchUp, TICK_MS);
  const expiry = setTimeout(() => ended.abort(), lifetime);

  /** @param {any} owner @param {string} name @param {(original: Function, self: any, args: any[]) => unknown} apply */
  const wrap = (owner, name, apply) => {
    const before = owner && Object.getOwnPropertyDescriptor(owner, name);
    if (!before) return;
    const slot = "value" in before ? "value" : "get";
    const wrapper = new Proxy(before[slot], { apply });
    Reflect.defineProperty(owner, name, { ...before, [slot]: wrapper });
    ended.signal.addEventListener("abort", () => Object.getOwnPropertyDescriptor(owner, name)?.[slot] === wrapper && Reflect.defineProperty(owner, name, before));
  };
  /** @param {any} owner @param {string} name @param {(self: any, result: any, answered: () => void) => void} [onAnswer] */
  const wrapSender = (owner, name, onAnswer) => wrap(owner, name, (original, self, args) => {
    const caused = isCaused();
    if (caused) sent = Math.min(sent, performance.now());
    const result = Reflect.apply(original, self, args);
    if (caused && onAnswer) {
      unanswered++;
      onAnswer(self, result, () => {
        unanswered--;
        cause();
      });
    }
    return result;
  });

  for (const name of ["setTimeout", "setInterval"]) {
    wrap(window, name, (original, self, [callback, ...rest]) => {
      const set = performance.now();
      /** @this {unknown} @param {unknown[]} args */
      function noted(...args) {
        if (!ended.signal.aborted && isCaused(set)) cause();
        return Reflect.apply(callback, this, args);
      }
      return Reflect.apply(original, self, [typeof callback === "function" ? noted : callback, ...rest]);
    });
  }
  wrapSender(window, "fetch", (_, response, answered) => response.then(answered, answered));
  wrapSender(XMLHttpRequest.prototype, "send", (request, _, answered) => request.addEventListener("loadend", answered, { once: true }));
  wrapSender(WebSocket.prototype, "send");
  for (const type of [realm.Worker, realm.MessagePort, realm.ServiceWorker]) wrapSender(type?.prototype, "postMessage");
  // Whichever way a message comes, the page reads it here.
  wrap(MessageEvent.prototype, "data", (original, event) => {
    if (event.target === window || mayBeAnswer(performance.now())) cause();
    return Reflect.apply(original, event, []);
  });
  for (const type of ["pointerdown", "click"]) {
    addEventListener(type, (event) => event.isTrusted && cause(), { capture: true, signal: ended.signal });
  }
  addEventListener("pagehide", () => ended.abort(), { signal: ended.signal });
  ended.signal.addEventListener("abort", () => {
    observer.disconnect();
    clearInterval(ticks);
    clearTimeout(expiry);
  });

  return {
    /** @param {number} time */
    caused(time) {
      catchUp();
      return follows(origin + time, SAVES_MS);
    },
    stop: () => ended.abort(),
  };
}
