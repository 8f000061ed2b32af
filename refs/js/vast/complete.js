// Walks what the last view left out, since changes can only be told from a whole one.

import { Need } from "../base/errors.js";
import { changes } from "../dom/changes.js";
import { inSight } from "../dom/scrolling.js";
import { modalLayers } from "../model/modal.js";
import { compareLines } from "../view/compare.js";
import { layOutLines } from "../view/layout.js";
import { views } from "../view/seen.js";
import { partialViews } from "./short-cut.js";

/** @param {boolean} beforeAction whether what has changed so far, out of sight, is of no interest */
export function completeLastView(beforeAction) {
  const { last } = views;
  const partial = last.page && partialViews.get(last.page);
  if (!last.page || !partial) return;
  // With nothing to compare, the next view shows the page anew.
  if (modalLayers().length || (!beforeAction && partial.changes !== changes.count)) return void (last.page = undefined);
  let lines;
  try {
    lines = layOutLines([document.documentElement], true);
  } catch (thrown) {
    if (thrown instanceof Need) throw thrown;
    return void (last.page = undefined);
  }
  // What has changed in the part that was walked is still news, and so is kept out.
  const { marks, gone } = compareLines(last.page, lines, false);
  const known = lines.filter((line, index) => {
    if (!marks.has(line)) return true;
    line.fleeting = false;
    return index >= partial.whole && !inSight(line.node);
  });
  last.page = [...known, ...gone];
}
