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
    // What has arrived since the last call, as a data: URL; null at the end.
    async next() {
      const chunk = (await reader?.read())?.value;
      if (!chunk) return null;
      const encoder = new FileReader();
      encoder.readAsDataURL(new Blob([chunk]));
      await new Promise((resolve) => encoder.addEventListener("loadend", resolve));
      return encoder.result;
    },
    abort: () => control.abort(),
  };
}
