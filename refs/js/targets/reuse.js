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
  return isAnotherRow(then, now) || (then.name !== now.name && then.href !== now.href) || tookAnothersPlace(entry, now);
}

/** Refuses an element that was reused, and any further use of its ref, so that its target is looked for again. @param {Element} element */
function giveUpOn(element) {
  const entry = entriesByElement.get(element);
  if (entry) entry.reused = true;
  return new Refusal("detached", "the page gave the element to another row");
}

/** @param {{element: Element, control: Control}} item */
function needsNewRef({ element, control }) {
  const entry = entriesByElement.get(element);
  return entry !== undefined && !isStill(entry, element, identityOf(element, control));
}

/** Lets the controls of a row keep their refs through what an edit has made of its text. @param {Element} box */
function rebaseRow(box) {
  for (const element of box.querySelectorAll("*")) {
    const entry = entriesByElement.get(element);
    if (entry && !entry.identity.href) Object.assign(entry.identity, { row: flatRowOf(element) ?? rowOf(element), held: heldInRow(element) });
  }
}
