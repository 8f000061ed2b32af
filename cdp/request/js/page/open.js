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
  let unsent = new Uint8Array();
  // The browser hands over megabytes at once, and Go holds several copies of a message.
  const PIECE_BYTES = 128 * 1024;
  return {
    async head() {
      const response = await answer;
      reader = response.body?.getReader();
      return Object.fromEntries(response.headers);
    },
    // The body's next piece, in base64; null at the end.
    async next() {
      const arrived = unsent.length ? unsent : (await reader?.read())?.value;
      if (!arrived) return null;
      const piece = /** @type {Uint8Array & {toBase64?: () => string}} */ (arrived.subarray(0, PIECE_BYTES));
      unsent = arrived.subarray(PIECE_BYTES);
      return piece.toBase64?.() ?? btoa(Array.from(piece, (byte) => String.fromCharCode(byte)).join(""));
    },
    abort: () => control.abort(),
  };
}
