// What differs between two views.

import { clip } from "../base/strings.js";
import { inSight } from "../dom/scrolling.js";
import { entriesByRef, handOver, hasAnotherSubject, needsNewRef } from "../model/refs.js";
import { itemsOf, LIVE_ROLES, textsOf } from "./lines.js";
import { isRepeated, itemSerial, lineKey, lineSerial, partKey, refOfItem, takeSerial } from "./seen.js";
import { shorten } from "./shape.js";
/** @import { Item, Line } from "./lines.js" */
/** @import { SeenLine } from "./seen.js" */

/**
 * @typedef {object} Difference
 * @property {Map<Line, string>} marks the lines to show, in order: "+" new, "~" changed or moved, "" scrolled into view
 * @property {Map<Line, Line["parts"]>} parts for a changed line, the controls that changed, if nothing else did
 * @property {SeenLine[]} gone
 * @property {boolean} sweeping whether so much changed that the page is better shown anew
 */

const GONE_LISTED = 6;

/** @param {SeenLine[]} before @param {Line[]} after @param {boolean} scrolled @returns {Difference} */
export function compareLines(before, after, scrolled) {
  // What the two share at either end needs no matching, and that is nearly all of a long page.
  let head = 0;
  let tail = 0;
  const shortest = Math.min(before.length, after.length);
  /** @type {Set<Line>} */
  const repeated = new Set();
  /** @param {SeenLine} old @param {Line} line */
  const keep = (old, line) => {
    if (isRepeated(old, line)) repeated.add(line);
    line.shown = old.shown;
    if (old.fleeting) Object.assign(line, { fleeting: true, expired: false });
  };
  /** @param {SeenLine} old @param {Line} line */
  const carryOver = (old, line) => {
    const same = old === line || lineKey(old) === lineKey(line);
    if (same) keep(old, line);
    return same;
  };
  while (head < shortest && carryOver(before[head], after[head])) head++;
  while (head + tail < shortest && carryOver(before[before.length - 1 - tail], after[after.length - 1 - tail])) tail++;
  const [was, is] = [before.slice(head, before.length - tail), after.slice(head, after.length - tail)];
  followRedrawn(was, is);
  const { added, moved, removed } = matchLines(was, is, keep);

  const removedByElement = new Map(removed.flatMap((line) => itemsOf(line).map((item) => /** @type {const} */ ([itemSerial(item), line]))));
  const gone = new Set(removed);
  /** @type {Difference} */
  const difference = { marks: new Map(), parts: new Map(), gone: [], sweeping: false };
  const removedByNode = new Map(removed.filter((line) => !itemsOf(line).length && !line.logged).map((line) => [lineSerial(line), line]));
  for (const line of after) {
    if (added.has(line)) {
      const old = itemsOf(line).map((item) => removedByElement.get(itemSerial(item))).find(Boolean) ?? removedByNode.get(lineSerial(line));
      difference.marks.set(line, old ? "~" : "+");
      if (old) narrowToChange(difference, old, line, gone);
      line.fleeting = !itemsOf(line).length && textsOf(line).length === 1 && !line.opens && !line.logged && (!old || LIVE_ROLES.has(line.kind ?? ""));
    } else if (repeated.has(line)) {
      difference.marks.set(line, "+");
    } else if (moved.has(line) || (is.length && line.shown && itemsOf(line).some(hasAnotherSubject))) {
      difference.marks.set(line, "~");
    } else if (scrolled && !line.shown && !line.opens && inSight(line.node)) {
      difference.marks.set(line, "");
    }
  }
  const present = new Set([...added].flatMap(itemsOf).map(itemSerial));
  difference.gone = [...gone].filter((line) => line.shown && !line.opens)
    .map((line) => ({ ...line, parts: line.parts.filter((part) => typeof part === "string" || !present.has(itemSerial(part))) }))
    .filter((line) => line.parts.length);
  difference.sweeping = added.size > Math.max(8, after.length / 2) && gone.size > before.length / 2;
  return difference;
}

/** A list that is drawn anew keeps its refs, and is no news. @param {SeenLine[]} before @param {Line[]} after */
function followRedrawn(before, after) {
  /** @param {SeenLine} line */
  const wordsOf = (line) => line.parts.map((part) => (typeof part === "string" ? part : part.control.role + part.control.name + part.control.guess)).join("\n");
  const olds = Map.groupBy(before, wordsOf);
  for (const [words, [line, twin]] of Map.groupBy(after, wordsOf)) {
    const [old, other] = olds.get(words) ?? [];
    if (!old || twin || other) continue;
    itemsOf(line).forEach((now, i) => {
      const [{ element }, item, key] = [now, itemsOf(old)[i], partKey(now)];
      const entry = entriesByRef.get(refOfItem(item) ?? 0);
      if (entry?.element.deref() !== element && !handOver(entry, element)) return;
      takeSerial(element, item);
      // A grid's line has a key of its own making.
      line.key = line.key?.replace(key, () => partKey(now));
    });
  }
}

/** @param {Difference} difference @param {SeenLine} old @param {Line} line @param {Set<SeenLine>} gone */
function narrowToChange(difference, old, line, gone) {
  const elements = new Set(itemsOf(line).map(itemSerial));
  const lost = itemsOf(old).filter((item) => !elements.has(itemSerial(item)));
  if (gone.delete(old) && lost.length) gone.add({ ...old, parts: lost });
  if (!old.shown || textsOf(old).join() !== textsOf(line).join()) return;
  const unchanged = new Set(old.parts.map(partKey));
  const changed = line.parts.filter((part) => !unchanged.has(partKey(part)) || (typeof part !== "string" && needsNewRef(part.element, part.control)));
  if (changed.length) difference.parts.set(line, changed);
  else if (lost.length) difference.marks.delete(line);
  if (changed.length && changed.every((part) => !itemsOf(old).some(({ element }) => element === /** @type {Item} */ (part).element))) {
    difference.marks.set(line, "+");
  }
}

/** @param {SeenLine[]} before @param {Line[]} after @param {(old: SeenLine, line: Line) => void} keep */
function matchLines(before, after, keep) {
  /** @type {Map<string, number[]>} */
  const places = new Map();
  for (let index = before.length - 1; index >= 0; index--) {
    const key = lineKey(before[index]);
    places.get(key)?.push(index) ?? places.set(key, [index]);
  }
  const repeated = new Set([...places].filter(([, found]) => found.length > 1).map(([key]) => key));
  /** @type {Set<Line>} */
  const added = new Set();
  /** @type {{line: Line, was: number}[]} */
  const kept = [];
  for (const line of after) {
    const was = places.get(lineKey(line))?.pop();
    if (was === undefined) {
      added.add(line);
      continue;
    }
    keep(before[was], line);
    // Of several equal lines, nobody can say which one moved.
    if (!repeated.has(lineKey(line))) kept.push({ line, was });
  }
  const order = kept.map(({ was }) => was).sort((a, b) => a - b);
  /** @type {(each: {was: number}, i: number) => boolean} */
  const displaced = ({ was }, i) => was !== order[i];
  const first = kept.findIndex(displaced);
  const moved = new Set(first < 0 ? [] : kept.slice(first, kept.findLastIndex(displaced) + 1).map(({ line }) => line));
  return { added, moved, removed: [...places.values()].flat().sort((a, b) => a - b).map((index) => before[index]) };
}

/** What went, in few words: the reader has seen it before. @param {SeenLine[]} gone */
export function summariseGone(gone) {
  const listed = gone.slice(0, gone.length > GONE_LISTED ? GONE_LISTED / 2 : GONE_LISTED).map((line) => ({
    depth: 0,
    mark: "-",
    parts: shorten(line.parts, 40).slice(0, GONE_LISTED).map((part) => {
      if (typeof part === "string") return { text: part };
      const { role, name, guess } = part.control;
      return { ref: refOfItem(part), role, name: clip(name, 40), guess };
    }),
  }));
  return { gone: listed, moreGone: gone.length - listed.length };
}
