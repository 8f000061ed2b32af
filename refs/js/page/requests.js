// Adds to the document's history of requests. Times are put on the clock of Resource Timing, which stands still while
// the machine sleeps.
/** @param {number} limit @param {{at: number}[]} entries */
(limit, entries) => {
  const stored = (/** @type {any} */ (self)[Symbol.for("requests")] ??= []);
  for (const entry of entries) entry.at += performance.timeOrigin + performance.now() - Date.now();
  stored.splice(0, stored.push(...entries) - limit);
}
