/**
 * Has an action wait for the virtual authenticator, which goes when the command ends. An action waits for a page's
 * short timeouts, so one is kept waiting for as long as a ceremony lasts.
 */
() => {
  const CHANNEL = "tabwire:passkeys";
  const LONGEST_WAIT_MS = 590;
  if (!globalThis.CredentialsContainer || !dispatchEvent(new Event(CHANNEL, { cancelable: true }))) return;
  addEventListener(CHANNEL, (event) => event.preventDefault());
  const owner = /** @type {any} */ (CredentialsContainer.prototype);
  let ceremonies = 0;
  for (const name of ["create", "get"]) {
    owner[name] = new Proxy(owner[name], {
      apply(original, self, args) {
        // A delay that comes round again is taken for a poll.
        const waiting = setTimeout(() => {}, LONGEST_WAIT_MS - (ceremonies++ % 50));
        return Reflect.apply(original, self, args).finally(() => clearTimeout(waiting));
      },
    });
  }
}
