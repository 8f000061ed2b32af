// Tells a row that moved from one that only changed.

import { isVast, siblingsOn } from "../dom/tree.js";
import { placeOf } from "./rows.js";
import { heldIn } from "./unmarked-rows.js";

const ROWS_WATCHED = 25; // on either side

/** A lone field says nothing here, as a column of them can swap values with no row moving. @param {Element} box */
function rowContent(box) {
  const held = heldIn(box);
  return [box.textContent, ...(held.length > 1 ? held : [])].join("\n");
}

/** The rows around an element as they were before it was acted on. A row's own change proves nothing, but theirs does. */
export class ListBefore {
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
