// Adds to the document's history of requests, or returns that if it is given nothing to add. Times are put on the
// clock of Resource Timing, which stands still while the machine sleeps.
/** @param {number} limit @param {{id: string, at: number}[]} entries */
(limit, entries) => {
  const stored = (/** @type {any} */ (globalThis)[Symbol.for("requests")] ??= new Map());
  if (!entries) return [...stored.values()];
  for (const entry of entries) {
    entry.at += performance.timeOrigin + performance.now() - Date.now();
    if (stored.set(entry.id, entry).size > limit) stored.delete([...stored.keys()][0]);
  }
  return undefined;
}
