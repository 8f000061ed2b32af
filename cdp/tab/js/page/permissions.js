/**
 * Runs in the page's own world, and notes the calls that make the browser ask for a permission, which the protocol
 * does not report. It changes none of them. An event asks for the notes, and puts the page's functions back.
 * @returns {Promise<void> | undefined} settles at the first such call, or at the end
 */
() => {
  const STOP = "tabwire:permissions";
  const LIFETIME_MS = 35000; // ends it if the command is killed
  if (window !== top) return undefined;
  const realm = /** @type {any} */ (window);
  /** @type {[any, string, (first: any) => unknown[]][]} */
  const askers = [
    [realm.Geolocation?.prototype, "getCurrentPosition", () => ["geolocation"]],
    [realm.Geolocation?.prototype, "watchPosition", () => ["geolocation"]],
    [realm.Notification, "requestPermission", () => ["notifications"]],
    [realm.PushManager?.prototype, "subscribe", () => ["notifications"]],
    [realm.MediaDevices?.prototype, "getUserMedia", (wanted) => [wanted?.video && "camera", wanted?.audio && "microphone"]],
    [realm.Clipboard?.prototype, "read", () => ["clipboard-read"]],
    [realm.Clipboard?.prototype, "readText", () => ["clipboard-read"]],
    [realm.Navigator.prototype, "requestMIDIAccess", () => ["midi"]],
  ];
  const asked = new Set();
  const { promise, resolve } = /** @type {PromiseWithResolvers<void>} */ (Promise.withResolvers());
  const undo = askers.filter(([owner, name]) => owner?.[name]).map(([owner, name, permissions]) => {
    const original = owner[name];
    const wrapper = new Proxy(original, {
      apply(_, self, args) {
        permissions(args[0]).filter(Boolean).forEach((each) => asked.add(each));
        resolve();
        return Reflect.apply(original, self, args);
      },
    });
    Reflect.set(owner, name, wrapper);
    return () => owner[name] === wrapper && Reflect.set(owner, name, original);
  });
  const ended = AbortSignal.timeout(LIFETIME_MS);
  const stop = () => {
    undo.splice(0).forEach((restore) => restore());
    resolve();
  };
  ended.addEventListener("abort", stop);
  addEventListener(STOP, (event) => {
    /** @type {CustomEvent<unknown[]>} */ (event).detail.push(...asked);
    stop();
  }, { once: true, signal: ended });
  return promise;
}
