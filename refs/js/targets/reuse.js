// Notices a node that the page gives to another row in the middle of an action.

const ROWS_WATCHED = 25; // on either side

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

/** A lone field says nothing here, as a column of them can swap values with no row moving. @param {Element} box */
function rowContent(box) {
  const held = heldIn(box);
  return [box.textContent, ...(held.length > 1 ? held : [])].join("\n");
}

/** The rows around an element as they were before it was acted on. A row's own change proves nothing, but theirs does. */
class ListBefore {
  /** @param {Element} element */
  constructor(element) {
    const { nearest } = placeOf(element);
    const box = (this.box = nearest && !isVast(nearest) ? nearest : undefined);
    const rows = box ? [...siblingsOn(box, "previousElementSibling", ROWS_WATCHED), ...siblingsOn(box, "nextElementSibling", ROWS_WATCHED)] : [];
    this.own = box && rowContent(box);
    this.others = rows.filter((row) => row.localName === box?.localName && !isVast(row)).map((row) => ({ row, content: rowContent(row) }));
  }

  /** The other rows that said what this box says now. @param {Element | undefined} box */
  #earlierHomes(box) {
    const content = box?.isConnected && this.others.length ? rowContent(box) : this.own;
    return content === this.own ? [] : this.others.filter((other) => other.content === content);
  }

  /** Whether another row has left its own node for the element's. */
  hasShifted() {
    return this.#earlierHomes(this.box).some(({ row, content }) => !row.isConnected || rowContent(row) !== content);
  }

  /** False if the other rows show that any change is the element's own, as when its row answers the pointer. */
  mayHaveTurnedOver() {
    const kept = this.others.filter(({ row, content }) => row.isConnected && rowContent(row) === content);
    return kept.length <= this.others.length / 2 || this.hasShifted();
  }

  /** Whether an element is in what was another row. @param {Element} element */
  isAnothers(element) {
    return this.#earlierHomes(placeOf(element).nearest).length > 0;
  }

  /** The element's counterpart in the node that its row has moved to. @param {Element} element */
  successorOf(element) {
    const homes = this.others.filter(({ row, content }) => content !== this.own && row.isConnected && rowContent(row) === this.own);
    const index = [...(this.box?.getElementsByTagName(element.localName) ?? [])].indexOf(element);
    return homes.length === 1 ? homes[0].row.getElementsByTagName(element.localName)[index] : undefined;
  }
}

/** Lets the controls of a row keep their refs through what an edit has made of its text. @param {Element} box */
function rebaseRow(box) {
  for (const element of box.querySelectorAll("*")) {
    const entry = entriesByElement.get(element);
    if (entry && !entry.identity.href) Object.assign(entry.identity, { row: flatRowOf(element) ?? rowOf(element), held: heldInRow(element) });
  }
}
