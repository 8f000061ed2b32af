// Chooses the lines that a command shows: all of them, a bounded part, a search's matches, or what changed.

/**
 * @typedef {object} ViewRequest
 * @property {boolean} [changes] show only what differs from the last view, where there is one
 * @property {boolean} [reuse] unchanged parts far from the viewport need not be walked again
 * @property {boolean} [interactive] leave out text that is not a heading or a row's context
 * @property {boolean} [urls]
 * @property {number} [budget] in characters; none for no bound
 * @property {number} [from] the first line, counted from 1
 * @property {number} [within] a ref
 * @property {string} [find]
 */

/** The lines last seen, of the page and of the modal over it. @type {{page?: Line[], modal?: Line[], scroll?: string, place?: string}} */
const lastSeen = {};

ops.view = (/** @type {ViewRequest} */ request) => {
  if (!document.documentElement) return { ...pageFacts(), lines: [] };
  if (!listenersAreCurrent) throw new Need({ inspection: true });
  const layers = request.within ? [] : modalLayers();
  const roots = request.within ? [elementOf(request.within)] : layers.length ? layers : [document.documentElement];
  const lines = outline(roots, Boolean(request.reuse) && !layers.length);
  const frames = lines.filter((line) => line.kind === "frame").map((line) => frameIdOf(line.node));
  const facts = { ...pageFacts(), modal: layers.length > 0, frames };
  if (request.within || request.find) {
    return { ...facts, ...showLines(lines, request.find ? linesAbout(lines, request.find) : lines, request) };
  }

  const scope = facts.modal ? "modal" : "page";
  const before = lastSeen[scope];
  const modalClosed = !facts.modal && lastSeen.modal !== undefined;
  const scroll = `${scrollX},${scrollY},${scrolledAt}`;
  const difference = before && compareLines(before, lines, scroll !== lastSeen.scroll);
  const place = `${facts.url} ${facts.title}`;
  const moved = place !== lastSeen.place;
  Object.assign(lastSeen, { modal: undefined, scroll, place }, { [scope]: lines });
  if (!request.changes || !difference || difference.sweeping) return { ...facts, modalClosed, ...showLines(lines, lines, request) };
  const shown = showLines(lines, [...difference.marks.keys()], { ...request, from: 1 }, difference);
  return { ...facts, modalClosed, moved, changes: true, ...shown, ...summariseGone(difference.gone) };
};

function pageFacts() {
  return { url: location.href, title: document.title };
}

ops.facts = pageFacts;

/** The lines that mention a text, each after the heading that it stands under. @param {Line[]} lines @param {string} text */
function linesAbout(lines, text) {
  /** @type {Set<Line>} */
  const found = new Set();
  let heading;
  for (const line of lines) {
    if (line.kind === "heading") heading = line;
    const words = line.parts.map((part) => (typeof part === "string" ? part : wordsOfControl(part.control)));
    if (line.kind === "frame") found.add(line);
    if (!includesText(words.join(" "), text)) continue;
    found.add(heading ?? line).add(line);
  }
  return [...found];
}

/** @param {Control} control */
function wordsOfControl({ name, guess, value, placeholder }) {
  return [name, guess, value, placeholder].filter(Boolean).join(" ");
}

/**
 * @param {Line[]} all the whole outline
 * @param {Line[]} wanted
 * @param {ViewRequest} request
 * @param {Difference} [difference]
 */
function showLines(all, wanted, request, difference) {
  const shaper = new LineShaper(all, request, difference);
  const kept = request.budget ? fitToBudget(wanted, shaper, request.budget, request.from) : wanted.map(() => true);
  const lines = [];
  const omitted = { before: 0, after: 0, controls: 0, from: 0 };
  let longestRun = 0;
  let run = 0;
  for (const [index, line] of wanted.entries()) {
    if (!kept[index]) {
      if (!shaper.isWanted(line)) continue;
      omitted.controls += itemsOf(line).length;
      omitted[lines.length ? "after" : "before"]++;
      // The next part starts at the longest stretch left out: a pinned footer does not end the page.
      if (lines.length && ++run > longestRun) [longestRun, omitted.from] = [run, index + 2 - run];
      continue;
    }
    const shaped = shaper.present(line);
    if (!shaped) continue;
    lines.push({ ...shaped, index: index + 1, gap: run > 0 || undefined });
    line.shown = true;
    run = 0;
  }
  return { lines, omitted, clipped: shaper.clipped };
}

/**
 * Keeps the lines in the viewport first, then those after it, then those before it.
 * @param {Line[]} lines @param {LineShaper} shaper @param {number} budget @param {number} [from]
 */
function fitToBudget(lines, shaper, budget, from) {
  const kept = lines.map(() => false);
  let left = budget;
  /** @param {number} index @returns {boolean} whether there was room */
  const keep = (index) => {
    if (kept[index]) return true;
    const cost = shaper.cost(lines[index]);
    if (cost > left && left < budget) return false;
    left -= cost;
    return (kept[index] = true);
  };
  let next = (from ?? 1) - 1;
  while (next < lines.length && keep(next)) next++;
  if (from || next >= lines.length) return kept;

  kept.fill(false);
  left = budget;
  const boxes = lines.map((line) => line.node.getBoundingClientRect());
  const visible = lines.flatMap((line, index) => (inViewport(boxes[index]) && !line.opens ? index : []));
  const start = startOfReading(lines, visible);
  // What is in view, from where reading starts; a long sidebar must not crowd out the text beside it.
  for (const index of [...visible.filter((i) => i >= start), ...visible.filter((i) => i < start)]) if (!keep(index)) break;
  for (next = start; next < lines.length && keep(next);) next++;
  for (next = start - 1; next >= 0 && keep(next);) next--;
  keepOpeners(lines, kept);
  return kept;
}

/** The first line of the URL's anchor if that is in view, else the first in view that is not pinned there.
 * @param {Line[]} lines @param {number[]} visible */
function startOfReading(lines, visible) {
  const anchor = document.querySelector(":target");
  /** @param {Element} node */
  const follows = (node) => anchor && (anchor === node || anchor.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING);
  /** @param {Element} node */
  const pinned = (node) => closestDrawn(node, (each) => /fixed|sticky/.test(styleOf(each).position));
  if (scrollY === 0 && !anchor) return visible[0] ?? 0;
  const flowing = visible.filter((index) => !pinned(lines[index].node));
  return flowing.find((index) => follows(lines[index].node)) ?? flowing[0] ?? visible[0] ?? 0;
}

/** A line that is kept needs the groups that it stands in. @param {Line[]} lines @param {boolean[]} kept */
function keepOpeners(lines, kept) {
  let depthNeeded = 0;
  for (let index = lines.length - 1; index >= 0; index--) {
    const { depth, opens } = lines[index];
    if (opens && depth < depthNeeded) kept[index] = true;
    if (kept[index]) depthNeeded = depth;
  }
}
