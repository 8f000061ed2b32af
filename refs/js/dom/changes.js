// Follows changes to the page, so that a step's cost follows what changed and not the page's size.

// A page that keeps changing while no command runs is left alone, and looked at afresh by the next one.
const IDLE_RECORD_LIMIT = 5000;
const SWEEP_AFTER_MS = 100;
const OBSERVED = { subtree: true, childList: true, attributes: true, characterData: true };

/**
 * Whatever keeps knowledge of the page. Between commands, none may keep alive a node that the page has dropped.
 * @typedef {object} Follower
 * @property {(node: Node, attribute?: string | null) => void} [changed] the attribute is "" where the node may look different for another reason
 * @property {(element: Element) => void} [added]
 * @property {() => void} [sweep] lets go of the nodes that have left the page
 * @property {() => void} [reset] lets go of all, as changes will go unseen from now on
 * @property {() => void} [called] a call from Go begins
 */

/** @type {Follower[]} */
const followers = [];

/** `reshapes` counts those that are more than new text or a new value. `observedSince` is 0 while they go unseen. */
export const changes = { count: 0, reshapes: 0, observedSince: 0 };

let idleRecords = 0;
let sweepIsDue = false;

const observer = new MutationObserver((records) => {
  record(records);
  if ((idleRecords += records.length) <= IDLE_RECORD_LIMIT) return;
  observer.disconnect();
  changes.observedSince = 0;
  for (const follower of followers) follower.reset?.();
});

/** @param {Follower} follower */
export function followChanges(follower) {
  followers.push(follower);
}

/** Brings what is known up to date. Every call starts with this. */
export function noticeChanges() {
  idleRecords = 0;
  for (const follower of followers) follower.called?.();
  if (changes.observedSince) return record(observer.takeRecords());
  changes.observedSince = performance.now();
  changes.count++;
  observer.observe(document, OBSERVED);
}

/** What has happened in the root so far went unseen. @param {ShadowRoot} root */
export function observeRoot(root) {
  observer.observe(root, OBSERVED);
  for (const follower of followers) follower.changed?.(root.host, "");
}

/** @param {MutationRecord[]} records */
function record(records) {
  changes.count += records.length;
  for (const { target, type, attributeName, addedNodes, removedNodes } of records) {
    for (const follower of followers) follower.changed?.(target, attributeName);
    if (attributeName && attributeName !== "value") changes.reshapes++;
    if (type !== "childList") continue;
    const [added, removed] = [addedNodes, removedNodes].map((nodes) => [...nodes].filter((node) => node instanceof Element));
    if (added.length + removed.length) changes.reshapes++;
    if (removed.length) sweepSoon();
    for (const element of added) for (const follower of followers) follower.added?.(element);
  }
}

function sweepSoon() {
  if (sweepIsDue) return;
  sweepIsDue = true;
  setTimeout(() => {
    sweepIsDue = false;
    for (const follower of followers) follower.sweep?.();
  }, SWEEP_AFTER_MS);
}

/** Makes a change of our own, which is no news. @param {() => void} change */
export function unnoticed(change) {
  record(observer.takeRecords());
  change();
  observer.takeRecords();
}
