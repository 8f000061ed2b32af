// Notices a node that the page gives to another row in the middle of an action.

/**
 * Whether an element now stands for another row than when it got its ref. A new label or a new address alone is
 * no sign of that, as pages change both under the pointer.
 * @param {Element} element
 */
function isReused(element) {
  const entry = entriesByElement.get(element);
  if (!entry || !element.isConnected || !isRendered(surfaceOf(element))) return false;
  const [then, now] = [entry.identity, identityOf(element, describe(element))];
  if (looksTheSame(then, now)) return false;
  return !isSameRow(then.row, now.row) || (then.name !== now.name && then.href !== now.href) || tookAnothersPlace(entry, now);
}

/** The node that has taken over a reused element's row, if there is one. @param {Element} element */
function successorOf(element) {
  const was = entriesByElement.get(element)?.identity;
  const heir = was && isReused(element) ? replacementOf(was) : undefined;
  const earlier = heir && entriesByElement.get(heir)?.identity;
  // One that looked like that all along is only a namesake.
  return heir === element || (was && earlier && looksTheSame(earlier, was)) ? undefined : heir;
}

/** Refuses an element that was reused, and any further use of its ref, so that its target is looked for again. @param {Element} element */
function giveUpOn(element) {
  const entry = entriesByElement.get(element);
  if (entry) entry.reused = true;
  return new Refusal("detached", "the page gave the element to another row");
}

/** Throws if an element is no longer what its ref meant. @param {Element} element */
function checkStillItself(element) {
  const entry = entriesByElement.get(element);
  if (entry && !isStill(entry, element, identityOf(element, describe(element)))) throw giveUpOn(element);
}
