// What a document has loaded, by its own record. That has no methods, so only a plain load is known to be a GET.
() => {
  /** @type {Record<string, string>} */
  const TYPES = { navigation: "document", iframe: "document", frame: "document", xmlhttprequest: "xhr", fetch: "fetch", beacon: "ping", script: "script", img: "image", video: "media", audio: "media" };
  const entries = /** @type {(PerformanceResourceTiming & {contentType?: string})[]} */ (["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type)));
  return {
    list: () =>
      entries.map(({ name, initiatorType, responseStatus, contentType: mime = "", transferSize, startTime, duration }) => {
        const type = TYPES[initiatorType] ?? (/css/.test(mime) ? "stylesheet" : (/^image|^font|script/.exec(mime)?.[0] ?? "other"));
        const method = /^(document|xhr|fetch|ping)$/.test(type) ? "" : "GET";
        return { method, url: name, type, status: responseStatus, mime, size: transferSize, duration_ms: Math.round(duration), at: performance.timeOrigin + startTime };
      }),
  };
}
