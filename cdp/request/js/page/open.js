// Starts a request, and returns the steps by which Go reads its answer. It returns null for an address of another
// origin, which would be sent without that site's cookies and held to CORS.
/**
 * @param {string} url
 * @param {RequestInit} init
 */
(url, init) => {
  if (/^https?:/i.test(url) && new URL(url).origin !== origin) return null;
  const control = new AbortController();
  const answer = fetch(url, { ...init, cache: "no-store", redirect: "manual", signal: control.signal });
  answer.catch(() => {}); // The first step reports it.
  /** @type {ReadableStreamDefaultReader<Uint8Array<ArrayBuffer>> | undefined} */
  let reader;
  return {
    async head() {
      const response = await answer;
      reader = response.body?.getReader();
      return Object.fromEntries(response.headers);
    },
    // What has arrived since the last call, in base64; null at the end.
    async next() {
      const chunk = /** @type {Uint8Array & {toBase64?: () => string} | undefined} */ ((await reader?.read())?.value);
      if (!chunk) return null;
      return chunk.toBase64?.() ?? btoa(Array.from(chunk, (byte) => String.fromCharCode(byte)).join(""));
    },
    abort: () => control.abort(),
  };
}
