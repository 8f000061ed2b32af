// Adds to the document's history of requests, which hangs on this world's own performance object. Times are put on the
// clock of Resource Timing, which stands still while the machine sleeps. The limit is traffic's historyHolds.
/** @param {{at: number}[]} entries @param {any} clock */
(entries, clock = performance) => {
  for (const entry of entries) entry.at += clock.timeOrigin + clock.now() - Date.now();
  clock.past = [clock.past ?? [], entries].flat().slice(-1000);
}
