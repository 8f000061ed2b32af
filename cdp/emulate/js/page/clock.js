/**
 * Stops the date that a page or a worker is told, and leaves its timers running. A later call moves the date, or with ""
 * puts the real one back.
 * @param {string} time as Date reads it
 */
(time) => {
  const CHANNEL = "tabwire:clock";
  if (!dispatchEvent(new CustomEvent(CHANNEL, { detail: time, cancelable: true })) || !time) return;
  const RealDate = Date;
  const realNow = Date.now;
  // A time with no offset is read anew each time, as the emulated zone may come later.
  const now = () => (time ? RealDate.parse(time) : realNow());
  /** @type {(() => void)[]} */
  const undo = [];
  /** @param {any} owner @param {string} name @param {ProxyHandler<any>} handler */
  const wrap = (owner, name, handler) => {
    const own = owner && Object.getOwnPropertyDescriptor(owner, name);
    if (!own) return;
    Object.defineProperty(owner, name, own.get ? { get: new Proxy(own.get, handler) } : { value: new Proxy(own.value, handler) });
    undo.push(() => Object.defineProperty(owner, name, own));
  };

  wrap(Date, "now", { apply: now });
  wrap(globalThis, "Date", {
    apply: () => String(new RealDate(now())),
    construct: (target, args, newTarget) => Reflect.construct(target, args.length ? args : [now()], newTarget),
  });
  RealDate.prototype.constructor = Date;
  undo.push(() => (RealDate.prototype.constructor = RealDate));
  const formats = Intl.DateTimeFormat.prototype;
  wrap(formats, "formatToParts", { apply: (original, self, [date = now()]) => original.call(self, date) });
  wrap(formats, "format", { apply: (getter, self) => (date = now()) => getter.call(self)(date) });
  const temporal = Reflect.get(globalThis, "Temporal");
  const instant = () => temporal.Instant.fromEpochMilliseconds(now());
  wrap(temporal?.Now, "instant", { apply: instant });
  for (const kind of ["ZonedDateTime", "PlainDateTime", "PlainDate", "PlainTime"]) {
    wrap(temporal?.Now, `${kind[0].toLowerCase()}${kind.slice(1)}ISO`, {
      apply: (_, __, [zone = temporal.Now.timeZoneId()]) => temporal[kind].from(instant().toZonedDateTimeISO(zone)),
    });
  }

  const ended = new AbortController();
  addEventListener(CHANNEL, (event) => {
    event.preventDefault();
    time = /** @type {CustomEvent<string>} */ (event).detail;
    if (time) return;
    undo.forEach((restore) => restore());
    ended.abort();
  }, { signal: ended.signal });
}
