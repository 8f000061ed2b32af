// Follows changes to the page, so that a step's cost follows what changed and not the page's size.

// A page that keeps changing while no command runs is left alone, and looked at afresh by the next one.
const IDLE_RECORD_LIMIT = 5000;
const OBSERVED = { subtree: true, childList: true, attributes: true, characterData: true };

const changeObserver = new MutationObserver((records) => {
  recordChanges(records);
  idleRecords += records.length;
  if (idleRecords > IDLE_RECORD_LIMIT) {
    changeObserver.disconnect();
    observingSince = 0;
  }
});

/** When each element's inline style last changed, which is how scripts move things. @type {WeakMap<Node, number>} */
const restyledAt = new WeakMap();

let changeCount = 0;
/** Counts the changes that are more than new text or a new value. */
let reshapeCount = 0;
let idleRecords = 0;
let observingSince = 0;

/** Brings what is known up to date. Every call starts with this. */
function noticeChanges() {
  idleRecords = 0;
  distrustSheets();
  if (observingSince) {
    recordChanges(changeObserver.takeRecords());
    return;
  }
  observingSince = performance.now();
  changeCount++;
  for (const root of [document, ...shadowRoots]) observeRoot(root);
  forgetOutline();
  forgetRoughNames();
  surveyEverythingAgain();
}

/** @param {Document | ShadowRoot} root */
function observeRoot(root) {
  changeObserver.observe(root, OBSERVED);
}

/** @param {MutationRecord[]} records */
function recordChanges(records) {
  const now = performance.now();
  changeCount += records.length;
  for (const { target, type, attributeName, addedNodes, removedNodes } of records) {
    if (attributeName === "style") restyledAt.set(target, now);
    if (attributeName && TELLING_ATTRIBUTES.includes(attributeName)) tellingElements.add(/** @type {Element} */ (target));
    forgetOutlineOf(target, type === "attributes");
    if (attributeName && attributeName !== "value") reshapeCount++;
    if (type !== "childList") continue;
    if ([...addedNodes, ...removedNodes].some((node) => node instanceof Element)) reshapeCount++;
    for (const node of addedNodes) if (node instanceof Element) surveyLater(node);
  }
}

/**
 * Keeps a function's answer for each node until the page changes.
 * @template {Node} N, T @param {(node: N) => T} compute @returns {(node: N) => T}
 */
function untilChanged(compute) {
  let asOf = -1;
  let known = new WeakMap();
  return (node) => {
    if (asOf !== changeCount + rootCount) [asOf, known] = [changeCount + rootCount, new WeakMap()];
    if (!known.has(node)) known.set(node, compute(node));
    return known.get(node);
  };
}

/** Makes a change of our own, which is no news. @param {() => void} change */
function unnoticed(change) {
  recordChanges(changeObserver.takeRecords());
  change();
  changeObserver.takeRecords();
}
