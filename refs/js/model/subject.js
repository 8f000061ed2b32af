// The record that a lone control belongs to: what tells this customer's "Delete" from the next one's.

import { sameButForDigits } from "../base/compare.js";
import { squeeze } from "../base/strings.js";
import { untilChanged } from "../dom/caches.js";
import { isVast, parentOrHost } from "../dom/tree.js";
import { chunksOf, ROW_SELECTOR } from "./rows.js";

/** The title and the first texts of the boxes around it. @typedef {{title?: string, chunks?: string[]}} Subject */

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
  let heading = vast && box === document.body ? null : box.querySelector(HEADINGS);
  let chunks = vast ? [] : chunksOf(box, box);
  // A list of titled cards is the same list in any order.
  const list = heading?.closest(ROW_SELECTOR)?.parentElement;
  if (list && box.contains(list)) {
    heading = [...list.querySelectorAll(HEADINGS)].reduce((least, each) => (each.textContent < least.textContent ? each : least));
    if (!vast) chunks = list === box ? [] : chunksOf(box, list);
  }
  const around = outer && !heading && ++levelsClimbed < MOST_LEVELS ? subjectIn(outer) : {};
  // A count in brackets is no part of a title.
  return { title: heading ? squeeze(heading.textContent).replace(/\(\d+\)/, "") : around.title, chunks: chunks.length > 1 ? chunks : around.chunks };
});

/** @param {Subject | undefined} then @param {Subject | undefined} now */
export function isAnotherSubject(then, now) {
  if (!then || !now || then === now) return false;
  const { chunks = [] } = then;
  const gone = chunks.filter((chunk) => !now.chunks?.some((other) => sameButForDigits(chunk, other)));
  return Boolean(then.title && now.title && then.title !== now.title) || gone.length > Math.max(1, chunks.length / 2);
}
