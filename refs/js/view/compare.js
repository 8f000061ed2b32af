// What differs between two outlines.

/**
 * @typedef {object} Difference
 * @property {Map<Line, string>} marks the lines to show, in order: "+" new, "~" changed or moved, "" scrolled into view
 * @property {Map<Line, Line["parts"]>} parts for a changed line, the controls that changed, if nothing else did
 * @property {Line[]} gone
 * @property {boolean} sweeping whether so much changed that the page is better shown anew
 */

const GONE_LISTED = 6;

/** @type {WeakMap<Element, number>} */
const elementSerials = new WeakMap();
let lastSerial = 0;

/** @param {string | Item} part */
function partKey(part) {
  if (typeof part === "string") return part;
  const { element, control } = part;
  if (!elementSerials.has(element)) elementSerials.set(element, ++lastSerial);
  return `${elementSerials.get(element)}\0${control.role}\0${control.name}\0${control.guess}\0${control.value}\0${control.states}\0${control.options}`;
}

/** @param {Line} line */
function lineKey(line) {
  return (line.key ??= `${line.kind}\n${line.parts.map(partKey).join("\n")}`);
}

/** @param {Line[]} before @param {Line[]} after @param {boolean} scrolled @returns {Difference} */
function compareLines(before, after, scrolled) {
  // What the two share at either end needs no matching, and that is nearly all of a long page.
  let head = 0;
  let tail = 0;
  const shortest = Math.min(before.length, after.length);
  /** @param {Line} old @param {Line} line */
  const carryOver = (old, line) => {
    const same = old === line || lineKey(old) === lineKey(line);
    if (same) line.shown = old.shown;
    return same;
  };
  while (head < shortest && carryOver(before[head], after[head])) head++;
  while (head + tail < shortest && carryOver(before[before.length - 1 - tail], after[after.length - 1 - tail])) tail++;
  const { added, moved, removed } = matchLines(before.slice(head, before.length - tail), after.slice(head, after.length - tail));

  /** @type {Map<Element, Line>} */
  const removedByElement = new Map(removed.flatMap((line) => itemsOf(line).map(({ element }) => [element, line])));
  const gone = new Set(removed);
  /** @type {Difference} */
  const difference = { marks: new Map(), parts: new Map(), gone: [], sweeping: false };
  const removedByNode = new Map(removed.filter((line) => !itemsOf(line).length).map((line) => [line.node, line]));
  for (const line of after) {
    if (added.has(line)) {
      const old = itemsOf(line).map(({ element }) => removedByElement.get(element)).find(Boolean) ?? removedByNode.get(line.node);
      difference.marks.set(line, old ? "~" : "+");
      if (old) narrowToChange(difference, old, line, gone);
    } else if (moved.has(line)) {
      difference.marks.set(line, "~");
    } else if (scrolled && !line.shown && !line.opens && inViewport(line.node.getBoundingClientRect())) {
      difference.marks.set(line, "");
    }
  }
  const present = new Set([...added].flatMap(itemsOf).map(({ element }) => element));
  difference.gone = [...gone].filter((line) => line.shown && !line.opens)
    .map((line) => ({ ...line, parts: line.parts.filter((part) => typeof part === "string" || !present.has(part.element)) }))
    .filter((line) => line.parts.length);
  difference.sweeping = added.size > Math.max(8, after.length / 2) && gone.size > before.length / 2;
  return difference;
}

/** @param {Difference} difference @param {Line} old @param {Line} line @param {Set<Line>} gone */
function narrowToChange(difference, old, line, gone) {
  const elements = new Set(itemsOf(line).map(({ element }) => element));
  const lost = itemsOf(old).filter(({ element }) => !elements.has(element));
  if (gone.delete(old) && lost.length) gone.add({ ...old, parts: lost });
  if (!old.shown || textsOf(old).join() !== textsOf(line).join()) return;
  const unchanged = new Set(old.parts.map(partKey));
  const changed = line.parts.filter((part) => !unchanged.has(partKey(part)) || (typeof part !== "string" && needsNewRef(part)));
  if (changed.length) difference.parts.set(line, changed);
  else if (lost.length) difference.marks.delete(line);
  if (changed.length && changed.every((part) => !itemsOf(old).some(({ element }) => element === /** @type {Item} */ (part).element))) {
    difference.marks.set(line, "+");
  }
}

/** @param {Line[]} before @param {Line[]} after */
function matchLines(before, after) {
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
    line.shown = before[was].shown;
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

/** What went, in few words: the reader has seen it before. @param {Line[]} gone */
function summariseGone(gone) {
  const listed = gone.slice(0, gone.length > GONE_LISTED ? GONE_LISTED / 2 : GONE_LISTED).map((line) => ({
    depth: 0,
    mark: "-",
    parts: shorten(line.parts, 40).slice(0, GONE_LISTED).map((part) => {
      if (typeof part === "string") return { text: part };
      const { role, name, guess } = part.control;
      return { ref: entriesByElement.get(part.element)?.ref, role, name: clip(name, 40), guess };
    }),
  }));
  return { gone: listed, moreGone: gone.length - listed.length };
}
