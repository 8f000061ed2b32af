// The record that a lone control belongs to: what tells this customer's "Delete" from the next one's.

import { sameButForDigits } from "../base/compare.js";
import { squeeze } from "../base/strings.js";
import { untilChanged } from "../dom/caches.js";
import { isRendered } from "../dom/presence.js";
import { isVast, parentOrHost } from "../dom/tree.js";
import { chunksOf } from "./rows.js";

/** The title and the first texts of the boxes around it. @typedef {{title?: string, titleAt?: Source, chunks?: string[], chunksAt?: Source}} Subject */
/** The box that texts were read in, and the place of each. @typedef {{box: WeakRef<Element>, places: string[]}} Source */

const HEADINGS = "h1, h2, h3, h4, [role=heading]";
const SUBJECT_ENDS = "body, nav, body > header, body > footer, dialog, [role=dialog]";
/** Any more could overflow the stack. */
const MOST_LEVELS = 1000;

let levelsClimbed = 0;

/** @param {Element} element */
export function subjectOf(element) {
  levelsClimbed = 0;
  return subjectIn(parentOrHost(element) ?? element);
}

/** @type {(box: Element) => Subject} */
const subjectIn = untilChanged((box) => {
  const vast = isVast(box);
  const outer = box.matches(SUBJECT_ENDS) ? null : parentOrHost(box);
  const heading = vast && box === document.body ? null : box.querySelector(HEADINGS);
  /** @type {Element[]} */
  const holders = [];
  const chunks = vast ? [] : chunksOf(box, box, holders);
  /** @param {Element[]} elements */
  const source = (elements) => ({ box: new WeakRef(box), places: elements.map((each) => placeIn(box, each)) });
  // A count in brackets is no part of a title.
  const around = heading ? { title: squeeze(heading.textContent).replace(/\(\d+\)/, ""), titleAt: source([heading]) }
    : outer && ++levelsClimbed < MOST_LEVELS ? subjectIn(outer) : {};
  return chunks.length > 1 ? { ...around, chunks, chunksAt: source(holders) } : around;
});

/** An element's text with the tags and classes above it, which are the same in whichever of a list's rows it stands.
 * @param {Element} box @param {Element} element */
function placeIn(box, element) {
  let place = element.textContent;
  for (let each = element; each !== box; each = parentOrHost(each) ?? box) place += each.localName + each.getAttribute("class");
  return place;
}

const placesIn = untilChanged((/** @type {Element} */ box) => [...box.querySelectorAll(isVast(box) ? HEADINGS : "*")].filter(isRendered).map((each) => placeIn(box, each)));

/** Whether a text has only gone to another row, as when a list is sorted. @param {Source | undefined} then @param {Source | undefined} now @param {number} index */
function hasMoved(then, now, index) {
  const box = now?.box.deref();
  return then && box && placesIn(box).includes(then.places[index]);
}

/** @param {Subject | undefined} then @param {Subject | undefined} now */
export function isAnotherSubject(then, now) {
  if (!then || !now || then === now) return false;
  const { chunks = [] } = then;
  const gone = chunks.filter((chunk, i) => !now.chunks?.some((other) => sameButForDigits(chunk, other)) && !hasMoved(then.chunksAt, now.chunksAt, i));
  return Boolean(then.title && now.title && then.title !== now.title && !hasMoved(then.titleAt, now.titleAt, 0)) || gone.length > Math.max(1, chunks.length / 2);
}
