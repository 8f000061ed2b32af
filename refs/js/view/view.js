// Chooses the lines that a command shows: all of them, a bounded part, a search's matches, or what changed.

import { defineOp, extension, extensions, requireOp, runOp } from "../base/ops.js";
import { pageFacts } from "../dom/frames.js";
import { frameIdOf, requireListeners } from "../dom/inspection.js";
import { scrollTimes } from "../dom/scrolling.js";
import { modalLayers } from "../model/modal.js";
import { elementOf } from "../model/refs.js";
import { fitToBudget, indexesInSight, startOfReading } from "./budget.js";
import { compareLines, summariseGone } from "./compare.js";
import { layOutLines } from "./layout.js";
import { itemsOf } from "./lines.js";
import { rememberView, views } from "./seen.js";
import { LineShaper } from "./shape.js";
import { unseenChange } from "./unseen.js";
/** @import { Difference } from "./compare.js" */
/** @import { Line } from "./lines.js" */

const LINES_OF_SIGHT = 4;
/** In elements. */
const VAST_PAGE = 20000;

defineOp("core.view", takeView);

/** @param {go.refs.ViewArgs} request */
export function takeView(request) {
  if (!document.documentElement) return pageFacts();
  if (request.stamp) requireOp("query.stamp");
  const search = request.find && extension("search");
  requireListeners();
  const layers = request.within ? [] : modalLayers();
  const roots = request.within ? [elementOf(request.within)] : layers.length ? layers : [document.documentElement];
  if (request.changes) extensions.vast?.completeLastView(false);
  const shortCut = layers.length ? undefined : shortCutFor(request);
  const lines = layOutLines(roots, Boolean(request.reuse) && !layers.length, shortCut);
  shortCut?.end(lines);
  const frames = lines.filter((line) => line.kind === "frame").map((line) => frameIdOf(line.node));
  const facts = { ...pageFacts(), type: document.contentType, modal: layers.length > 0, frames };
  if (request.within || request.find) {
    return { ...facts, ...showLines(lines, search ? search.linesAbout(lines, request.find ?? "") : lines, request) };
  }

  const { last } = views;
  const scope = facts.modal ? "modal" : "page";
  const modalClosed = !facts.modal && last.modal !== undefined;
  const scroll = `${scrollX},${scrollY},${scrollTimes.get(window)}`;
  const difference = last[scope] && compareLines(last[scope], lines, scroll !== last.scroll);
  const place = `${facts.url} ${facts.title}`;
  rememberView({ page: last.page, scroll, place, [scope]: lines });
  const showsSight = sightIsWanted || (location.hash && !last.place?.includes(`${location.hash} `));
  sightIsWanted = false;
  if (!request.changes || !difference || difference.sweeping) {
    const whole = showLines(lines, lines, request);
    shortCut?.amend(whole.omitted);
    return { ...facts, modalClosed, ...whole };
  }
  if (showsSight) markWhatIsInSight(lines, difference);
  const unseen = request.reuse && !difference.marks.size ? unseenChange(layers) : undefined;
  const shown = showLines(lines, lines.filter((line) => difference.marks.has(line)), { ...request, from: 1 }, difference);
  return { ...facts, modalClosed, moved: place !== last.place, changes: true, unseen, ...shown, ...summariseGone(difference.gone) };
}

/** @param {go.refs.ViewArgs} request */
function shortCutFor({ budget, within, find, from, changes }) {
  if (!budget || within || find || from || (changes && views.last.page) || !document.getElementsByTagName("*")[VAST_PAGE]) return undefined;
  return new (extension("vast").ShortCut)(budget);
}

let sightIsWanted = false;

/** Has the next view say where the page stands, though it has shown those lines before. */
export function wantSight() {
  sightIsWanted = true;
}

/** @param {Line[]} lines @param {Difference} difference */
function markWhatIsInSight(lines, { marks }) {
  if (marks.size) return;
  const seen = indexesInSight(lines);
  const start = startOfReading(lines, seen);
  for (const index of seen.filter((each) => each >= start).slice(0, LINES_OF_SIGHT)) marks.set(lines[index], "");
}

/**
 * @param {Line[]} all the page's
 * @param {Line[]} wanted
 * @param {go.refs.ViewArgs} request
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
    lines.push({ ...shaped, index: index + 1, gap: run });
    line.shown ??= views.count;
    run = 0;
  }
  if (request.stamp) runOp({ op: "query.stamp", args: { refs: lines.flatMap(({ parts }) => parts.flatMap((part) => ("ref" in part ? part.ref : []))) } });
  return { lines, omitted, clipped: shaper.clipped };
}
