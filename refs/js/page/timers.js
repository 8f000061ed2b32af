/**
 * Runs in the page's own world while an action lasts, and counts the timeouts that the page sets, so that a
 * debounced search is waited for and an idle page is not. The isolated world asks through an event.
 */
() => {
  const CHANNEL = "tabwire:timers";
  const INPUTS = ["keydown", "pointerdown", "change"];
  const LONGEST_CHAIN = 4;
  const LIFETIME_MS = 35000; // ends the count if the command is killed
  /** @param {string} detail */
  const ask = (detail) => dispatchEvent(new CustomEvent(CHANNEL, { detail }));
  ask("stop");

  /** @type {Map<unknown, number>} each waiting timeout's delay */
  const waiting = new Map();
  /** @type {Map<number, number>} how often a timeout of each delay has run */
  const runs = new Map();
  /** @type {(() => void)[]} */
  const undo = [];
  let generation = 0;
  let counting = true;
  let posted = false;

  /**
   * @param {any} view
   * @param {string} name
   * @param {(original: Function, self: unknown, args: any[]) => unknown} apply
   */
  const wrap = (view, name, apply) => {
    const original = view[name];
    const wrapper = new Proxy(original, { apply });
    Reflect.set(view, name, wrapper);
    undo.push(() => view[name] === wrapper && Reflect.set(view, name, original));
  };

  /** @param {Window} view @param {string} path tells apart the ids of different frames */
  const count = (view, path) => {
    wrap(view, "setTimeout", (original, self, args) => {
      const callback = args[0];
      const delay = Number(args[1]) || 0;
      // A delay that comes round again is a clock or a poll, which never ends.
      const repeats = (runs.get(delay) ?? 0) >= (delay < 10 ? LONGEST_CHAIN : 1);
      if (!counting || typeof callback !== "function" || repeats || generation >= LONGEST_CHAIN) {
        return Reflect.apply(original, self, args);
      }
      const born = generation + 1;
      /** @this {unknown} @param {unknown[]} rest */
      args[0] = function (...rest) {
        waiting.delete(path + id);
        runs.set(delay, (runs.get(delay) ?? 0) + 1);
        generation = born;
        try {
          return Reflect.apply(callback, this, rest);
        } finally {
          generation = 0;
        }
      };
      const id = Reflect.apply(original, self, args);
      waiting.set(path + id, delay);
      return id;
    });
    for (const name of /** @type {const} */ (["clearTimeout", "clearInterval"])) {
      wrap(view, name, (original, self, args) => {
        waiting.delete(path + String(args[0]));
        return Reflect.apply(original, self, args);
      });
    }
    // This is how frameworks queue their rendering, and how work goes to a worker.
    const realm = /** @type {any} */ (view);
    for (const [type, name] of [[realm.MessagePort, "postMessage"], [realm.Worker, "postMessage"], [realm.Scheduler, "postTask"], [realm.IDBDatabase, "transaction"]]) {
      if (!type?.prototype?.[name]) continue;
      wrap(type.prototype, name, (original, self, args) => {
        posted = true;
        return Reflect.apply(original, self, args);
      });
    }
    for (let i = 0; i < view.length; i++) {
      // Only a frame of the same origin shows its prototype.
      if (Object.getPrototypeOf(view[i])) count(view[i], `${path}${i}/`);
    }
  };

  const stop = () => {
    counting = false;
    undo.forEach((restore) => {
      try {
        restore();
      } catch {
        // The frame has gone to another origin, and taken the wrapper with it.
      }
    });
    clearTimeout(expiry);
    removeEventListener(CHANNEL, answer);
    for (const type of INPUTS) removeEventListener(type, forgetRuns, true);
  };

  /** Cancels the event to say yes. @param {Event} event */
  const answer = (event) => {
    const { detail } = /** @type {CustomEvent<string>} */ (event);
    if (detail === "stop") stop();
    else if (detail === "unposted") void (posted || event.preventDefault());
    else waiting.forEach((delay) => delay <= Number(detail) && event.preventDefault());
  };

  /** A debounce that comes round again after new input is no poll. */
  const forgetRuns = () => runs.clear();
  for (const type of INPUTS) addEventListener(type, forgetRuns, true);

  const expiry = setTimeout(stop, LIFETIME_MS);
  addEventListener(CHANNEL, answer);
  count(window, "/");
}
