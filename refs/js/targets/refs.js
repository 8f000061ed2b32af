// The table of refs. It, and never the data-ref attribute, decides what a ref means.

/**
 * What a person would take an element to be. When that changes, the node has been reused for something else.
 * @typedef {object} Identity
 * @property {string} role
 * @property {string} name
 * @property {string} [href]
 * @property {Row} [row]
 * @property {string[]} [held] what the fields and pictures of its row say, where its words do not tell it apart
 */

/** @typedef {{ref: number, element: WeakRef<Element>, identity: Identity, actedOn?: boolean, reused?: boolean}} Entry */

/** @type {Map<number, Entry>} */
const entriesByRef = new Map();
/** @type {WeakMap<Element, Entry>} */
const entriesByElement = new WeakMap();
/** @type {{element: Element, ref: number, earlier?: number}[]} */
const unstamped = [];

let nextRef = 1;
/** Entries of removed elements are kept for a while, to say what a stale ref was. */
let pruneAt = 2000;
/** @type {boolean | undefined} */
let pageUsesDataRef;

/** Describes an element for Go, with its ref. @param {Element} element @param {Control} [control] @returns {Control} */
function present(element, control = describe(element)) {
  const identity = identityOf(element, control);
  let entry = entriesByElement.get(element);
  if (entry && isStill(entry, element, identity)) {
    entry.identity = identity;
    entry.reused = false;
  } else {
    unstamped.push({ element, ref: nextRef, earlier: entry?.ref });
    entry = { ref: nextRef++, element: new WeakRef(element), identity };
    entriesByRef.set(entry.ref, entry);
    entriesByElement.set(element, entry);
    if (entriesByRef.size > pruneAt) pruneRefs();
  }
  return { ref: entry.ref, ...control };
}

/** The element of a ref that Go has just been given. @param {number} ref */
function elementOf(ref) {
  const entry = entriesByRef.get(ref);
  const element = entry?.element.deref();
  if (!element?.isConnected || entry?.reused) throw new Refusal("detached", `e${ref} has left the page`);
  return element;
}

/** The element of a ref that a user gave, or null if the ref is not of this document. @param {number} ref */
function resolveRef(ref) {
  const entry = entriesByRef.get(ref);
  if (!entry) return null;
  const element = entry.element.deref();
  const attached = element?.isConnected && entriesByElement.get(element) === entry;
  // Hidden, an element has neither name nor row to compare; no action is taken on it until it shows again.
  if (attached && (!isRendered(surfaceOf(element)) || isStill(entry, element, identityOf(element, describe(element))))) return element;
  const { role, name, row } = entry.identity;
  const was = `e${ref} ${role} ${JSON.stringify(name)}${row ? ` of ${JSON.stringify(row.key)}` : ""}`;
  const heir = replacementOf(entry.identity);
  // With nothing in its place, a node that was reused is worth naming: it may only have been reworded.
  const offers = heir ? [heir] : element?.isConnected ? [element] : [];
  const fate = heir ? "was replaced by" : element?.isConnected ? "has become something else:" : "has left the page";
  throw new Refusal("stale_ref", `${was} ${fate}`, { offers, lasting: true });
}

/** @param {Element} element @param {Control} control @returns {Identity} */
function identityOf(element, { role, name }) {
  const href = destinationOf(element);
  return href ? { role, name, href } : { role, name, row: flatRowOf(element) ?? rowOf(element), held: heldInRow(element) };
}

/** Where a link leads, unless it is really a button. @param {Element} element */
function destinationOf(element) {
  const href = element.localName === "a" ? element.getAttribute("href") : null;
  return href && href !== "#" && !href.startsWith("javascript:") ? href : undefined;
}

/** @param {Entry} entry @param {Element} element @param {Identity} now */
function isStill(entry, element, now) {
  const then = entry.identity;
  const sameChunks = then.row?.chunks.join() === now.row?.chunks.join();
  if (then.name === now.name && then.href === now.href && then.held?.join() === now.held?.join() && sameChunks) return true;
  if (isAnotherRow(then, now) || tookAnothersPlace(entry, now)) return false;
  // A "Next" link leads elsewhere after each press; a row's "Edit" link that does so is another row's.
  if (then.href !== now.href && (rowOf(element) || !entry.actedOn)) return false;
  // A control may answer a press by changing its label, as Play becomes Pause.
  if (then.name === now.name || entry.actedOn) return true;
  const repeated = [element, parentOrHost(element) ?? element].some((box) =>
    siblingsLike(box).some((sibling) => sameButForDigits(squeeze(sibling.textContent), squeeze(box.textContent))));
  if (sameButForDigits(then.name, now.name)) return !repeated;
  // Plain text, such as a total or a status line, is named by what it says at the moment.
  return !CONTROL_ROLES.has(now.role) && !informalRoles.has(element) && !element.matches(ROW_SELECTOR) &&
    !siblingsLike(element).some((sibling) => sibling.className === element.className && !sibling.id);
}

/** @param {Identity} then @param {Identity} now */
function isAnotherRow(then, now) {
  // Numbers are stepped and reformatted, and words typed on or cleared. A row whose words were all replaced is another.
  const words = (then.held ?? []).map((value, i) => [value, now.held?.[i] ?? ""]).filter(([value]) => /\p{L}/u.test(value));
  const replaced = words.length > 0 && words.every(([old, value]) => !value.startsWith(old) && !old.startsWith(value));
  return replaced || !isSameRow(then.row, now.row);
}

/** @param {Row | undefined} then @param {Row | undefined} now */
function isSameRow(then, now) {
  if (!then || !now) return true;
  return now.chunks.some((chunk) => chunk === then.key || (then.loose && sameButForDigits(chunk, then.key)));
}

/** Whether an element now looks as another did, which has itself changed or gone. @param {Entry} entry @param {Identity} now */
function tookAnothersPlace(entry, now) {
  for (const other of entriesByRef.values()) {
    if (other === entry || !looksTheSame(other.identity, now)) continue;
    const element = other.element.deref();
    if (element === entry.element.deref()) continue;
    if (!element?.isConnected || !looksTheSame(identityOf(element, describe(element)), now)) return true;
  }
  return false;
}

/** @param {Identity} one @param {Identity} other */
function looksTheSame(one, other) {
  return one.name === other.name && one.role === other.role && one.href === other.href && one.held?.join() === other.held?.join() &&
    one.row?.chunks.join() === other.row?.chunks.join();
}

/** The one control that now is what a stale ref was. @param {Identity} was */
function replacementOf(was) {
  const heirs = outline([document.documentElement], false).flatMap(itemsOf).filter(({ element, control }) => {
    if (control.role !== was.role || control.name !== was.name) return false;
    const now = identityOf(element, control);
    return now.href === was.href && Boolean(now.row) === Boolean(was.row) && isSameRow(was.row, now.row);
  });
  const [heir, rival] = heirs.length > 1 ? heirs.filter(({ element }) => heldInRow(element)?.join() === was.held?.join()) : heirs;
  return rival ? undefined : heir?.element;
}

/** Lets an element keep its ref if the action under way changes its label. @param {Element} element */
function markActedOn(element) {
  const entry = entriesByElement.get(element);
  if (!entry || entry.actedOn) return;
  entry.actedOn = true;
  whenActionEnds(() => {
    const now = element.isConnected && isRendered(surfaceOf(element)) && identityOf(element, describe(element));
    if (now && isStill(entry, element, now)) entry.identity = now;
    entry.actedOn = false;
  });
}

function pruneRefs() {
  for (const [ref, entry] of entriesByRef) {
    const element = entry.element.deref();
    if (!element?.isConnected || entriesByElement.get(element) !== entry) {
      entriesByRef.delete(ref);
      if (element && entriesByElement.get(element) === entry) entriesByElement.delete(element);
    }
  }
  pruneAt = 2 * entriesByRef.size + 2000;
}

/** Stamps the refs given out by this call. It comes last, since a style sheet may select on attributes. */
function stampRefs() {
  if (!unstamped.length) return;
  // A page with attributes of this name may count or select them, so it gets none of ours.
  pageUsesDataRef ??= document.querySelector("[data-ref]") !== null;
  const stamps = unstamped.splice(0);
  if (pageUsesDataRef) return;
  unnoticed(() => {
    for (const { element, ref, earlier } of stamps) {
      const current = element.getAttribute("data-ref");
      if (current === null || current === `e${earlier}`) element.setAttribute("data-ref", `e${ref}`);
    }
  });
}
