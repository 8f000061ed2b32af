/**
 * Runs in the page's own world, and counts the timeouts that the page sets while an action lasts, so that a
 * debounced search is waited for and an idle page is not. The isolated world asks through an event, whose listener
 * is all that stays between actions.
 */
() => {
  const CHANNEL = "tabwire:timers";
  const INPUTS = ["keydown", "pointerdown", "change"];
  const LONGEST_CHAIN = 4;
  const TICK_MS = 100; // what comes round faster than this is an animation
  const LIFETIME_MS = 35000; // ends the count if the command is killed
  if (!dispatchEvent(new CustomEvent(CHANNEL, { detail: "start", cancelable: true }))) return;

  const sawLoad = document.readyState === "loading";
  const newCount = () => ({
    /** @type {Map<unknown, number>} each waiting timeout's delay */
    waiting: new Map(),
    /** @type {Map<number, number>} how often a timeout of each delay has run */
    runs: new Map(),
    /** The fast intervals that are running. @type {Set<unknown>} */
    intervals: new Set(),
    loopsUntil: 0,
    /** @type {(() => void)[]} */
    undo: [],
    generation: 0,
    posted: false,
  });
  /** @typedef {ReturnType<typeof newCount>} Count */
  /** @type {Count | undefined} */
  let current;

  /**
   * @param {Count} count @param {any} owner @param {string} name
   * @param {(original: Function, self: unknown, args: any[]) => unknown} apply
   */
  const wrap = (count, owner, name, apply) => {
    const original = owner[name];
    const wrapper = new Proxy(original, { apply });
    Reflect.set(owner, name, wrapper);
    count.undo.push(() => owner[name] === wrapper && Reflect.set(owner, name, original));
  };

  /** @param {Count} count @param {Window} view @param {string} path tells apart the ids of different frames */
  const countIn = (count, view, path) => {
    const { waiting, runs } = count;
    wrap(count, view, "setTimeout", (original, self, args) => {
      const callback = args[0];
      const delay = Number(args[1]) || 0;
      // A delay that comes round again is a clock or a poll, which never ends.
      const repeats = (runs.get(delay) ?? 0) >= (delay < 10 ? LONGEST_CHAIN : 1);
      if (count !== current || typeof callback !== "function" || repeats || count.generation >= LONGEST_CHAIN) {
        if (delay <= TICK_MS) count.loopsUntil = performance.now() + delay + 10;
        return Reflect.apply(original, self, args);
      }
      const born = count.generation + 1;
      /** @this {unknown} @param {unknown[]} rest */
      args[0] = function (...rest) {
        waiting.delete(path + id);
        runs.set(delay, (runs.get(delay) ?? 0) + 1);
        count.generation = born;
        try {
          return Reflect.apply(callback, this, rest);
        } finally {
          count.generation = 0;
        }
      };
      const id = Reflect.apply(original, self, args);
      waiting.set(path + id, delay);
      return id;
    });
    wrap(count, view, "setInterval", (original, self, args) => {
      const id = Reflect.apply(original, self, args);
      if (Number(args[1] ?? 0) <= TICK_MS) count.intervals.add(path + id);
      return id;
    });
    for (const name of ["clearTimeout", "clearInterval"]) {
      wrap(count, view, name, (original, self, args) => {
        waiting.delete(path + String(args[0]));
        count.intervals.delete(path + String(args[0]));
        return Reflect.apply(original, self, args);
      });
    }
    // This is how frameworks queue their rendering, and how work goes to a worker.
    const realm = /** @type {any} */ (view);
    for (const [type, name] of [[realm.MessagePort, "postMessage"], [realm.Worker, "postMessage"], [realm.Scheduler, "postTask"], [realm.IDBDatabase, "transaction"]]) {
      if (!type?.prototype?.[name]) continue;
      wrap(count, type.prototype, name, (original, self, args) => {
        count.posted = true;
        return Reflect.apply(original, self, args);
      });
    }
    for (let i = 0; i < view.length; i++) {
      // Only a frame of the same origin shows its prototype.
      if (Object.getPrototypeOf(view[i])) countIn(count, view[i], `${path}${i}/`);
    }
  };

  /** @type {number | undefined} */
  let expiry;

  // A count that is under way, as from a document's first script on, goes on.
  const start = () => {
    clearTimeout(expiry);
    expiry = setTimeout(stop, LIFETIME_MS);
    if (current) return;
    const count = (current = newCount());
    // A debounce that comes round again after new input is no poll.
    const forgetRuns = () => count.runs.clear();
    for (const type of INPUTS) addEventListener(type, forgetRuns, true);
    countIn(count, window, "/");
    count.undo.push(() => clearTimeout(expiry), () => INPUTS.forEach((type) => removeEventListener(type, forgetRuns, true)));
  };

  const stop = () => {
    const ended = current;
    current = undefined;
    ended?.undo.forEach((restore) => {
      try {
        restore();
      } catch {
        // The frame has gone to another origin, and taken the wrapper with it.
      }
    });
  };

  // Cancelling the event says yes.
  addEventListener(CHANNEL, (event) => {
    const { detail } = /** @type {CustomEvent<string>} */ (event);
    const answers = { start: true, sawLoad, unposted: current?.posted === false, interval: current?.intervals.size, loop: current && performance.now() < current.loopsUntil };
    if (Reflect.get(answers, detail)) event.preventDefault();
    if (detail === "start") start();
    else if (detail === "stop") stop();
    else if (detail === "input") current?.runs.clear();
    else current?.waiting.forEach((delay) => delay <= Number(detail) && event.preventDefault());
  });
  start();
}
