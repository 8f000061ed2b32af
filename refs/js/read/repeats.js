// Finds the run of like elements that a page is mostly about: its results, its cards, the rows of its table.

import { hasWords, squeeze } from "../base/strings.js";
import { styleOf } from "../dom/boxes.js";
import { childElements } from "../dom/descendants.js";
import { isRendered } from "../dom/presence.js";
import { textOf } from "../dom/text.js";
import { closestDrawn, drawnParent, shadowOf } from "../dom/tree.js";
import { NEVER_DRAWN } from "../dom/walk.js";
import { ROW_SELECTOR } from "../model/rows.js";
import { grids, isDataTable } from "./tables.js";

/**
 * What tells a run from others, so that the same one is taken on the following pages.
 * @typedef {{place: string, selector: string}} Kind
 * @typedef {{rows: Element[], kind: Kind, score: number, table?: Element, omitted?: number}} Run
 */

/** A grid that scrolls sideways is still the same one, though its names come and go. @type {WeakRef<Element> | undefined} */
let lastTable;

const RUN_SAMPLE = 12;
const LARGE_ROW = 200; // elements
// Column names show that a table is data, however few its rows. They weigh about as much as a short list.
const NAMED_COLUMNS_WEIGHT = 40;
const PERIPHERY = "nav, aside, header, footer, select, [role=navigation], [role=menu], [role=menubar], [role=tablist], [class*=pagination]";

/**
 * @param {Element} scope
 * @param {Kind} [like] take only a run of this kind, even if it has one row
 * @param {(row: Element) => number} [worth] what a row is worth, in place of how much it says
 * @param {number} [most] the rows that will be read
 */
export function bestRun(scope, like, worth, most = Infinity) {
  /** @type {Run | undefined} */
  let best;
  /** @param {Element} parent */
  const visit = (parent) => {
    if (!parent.firstElementChild && !shadowOf(parent) && parent.localName !== "slot") return;
    if (NEVER_DRAWN.has(parent.localName) || parent.localName === "svg" || styleOf(parent).display === "none") return;
    const children = childElements(parent);
    const isTable = isDataTable(parent);
    for (const run of isTable ? [tableRun(parent, worth ? Infinity : most)] : runsAmong(children, parent, like)) {
      const isLike = run.kind.selector === like?.selector && (run.kind.place === like.place || (isTable && parent === lastTable?.deref()));
      if (!run.rows.length || (like && !isLike)) continue;
      run.score = worth ? run.rows.reduce((sum, row) => sum + worth(row), 0) : run.score + weightOf(run.rows) * (isTable ? 2 : 1) * (1 + (run.omitted ?? 0) / run.rows.length);
      if (parent !== scope && closestDrawn(parent, (box) => box === scope || box.matches(PERIPHERY)) !== scope) run.score /= 10;
      if (run.score > (best?.score ?? 0)) best = run;
    }
    // Far down a long run, only a large row could hold a weightier one.
    const isLong = !worth && (best?.rows.length ?? 0) > most && best?.rows[0].parentNode === parent;
    if (!isTable) children.filter((child, index) => !isLong || index < most || shadowOf(child) || child.getElementsByTagName("*").length > LARGE_ROW).forEach(visit);
  };
  visit(scope);
  if (best?.table && !like) lastTable = new WeakRef(best.table);
  return best;
}

/** @param {Element} table @param {number} [most] @returns {Run} */
export function tableRun(table, most) {
  const { names, body, omitted } = grids().modelOf(table, most);
  const score = names.filter(Boolean).length > 1 ? NAMED_COLUMNS_WEIGHT : 0;
  return { rows: body.map((row) => row.element), kind: { place: names.join("|"), selector: "table" }, score, table, omitted };
}

/** @param {Element[]} children @param {Element} parent @param {Kind} [like] @returns {Run[]} */
function runsAmong(children, parent, like) {
  if (children.length < (like ? 1 : 2)) return [];
  const around = drawnParent(parent);
  const place = [around, parent].map((box) => `${box?.localName}.${box?.classList[0] ?? ""}`).join(" ");
  const selectors = like ? [like.selector].filter(() => like.place === place) : commonSelectors(children);
  return selectors.flatMap((selector) => {
    const rows = cardsAmong(linesOfCards(parent, selector).flatMap(childElements), selector).filter(isRendered);
    return rows.length < (like ? 1 : 2) ? [] : { rows, kind: { place, selector }, score: 0 };
  });
}

/** Those that match, and those that differ only in their tag, as the one card that is a link does.
 * @param {Element[]} siblings @param {string} selector */
function cardsAmong(siblings, selector) {
  const model = siblings.find((each) => each.matches(selector));
  const byClass = /\..*/s.exec(selector)?.[0];
  /** @param {Element} other */
  const isKin = (other) => model && byClass && other.firstElementChild && other.matches(byClass) && likenessOf(buildOf(model), buildOf(other)) >= 0.5;
  return siblings.filter((each) => each.matches(selector) || isKin(each));
}

/** Cards are often dealt out over several like lines. The first line stands for them all, and the others for none.
 * @param {Element} parent @param {string} selector */
function linesOfCards(parent, selector) {
  /** @param {Element} line */
  const holdsCards = (line) => line.localName === parent.localName && line.className === parent.className &&
    childElements(line).every((card) => textRunsIn(card) > 1) && cardsAmong(childElements(line), selector).length === childElements(line).length;
  if (!selector.includes(".") || parent.matches(ROW_SELECTOR) || !holdsCards(parent)) return [parent];
  for (let line = parent.previousElementSibling; line; line = line.previousElementSibling) if (holdsCards(line)) return [];
  return [...(parent.parentNode?.children ?? [])].filter(holdsCards);
}

/** For each tag that repeats, a selector for the siblings that are alike. @param {Element[]} siblings */
function commonSelectors(siblings) {
  return [...Map.groupBy(siblings, (sibling) => sibling.localName)].flatMap(([tag, group]) => {
    if (group.length < 2 || /^(br|hr|script|style|option|h[1-6])$/.test(tag)) return [];
    const byClass = Map.groupBy(group.flatMap((each) => [...each.classList]), (name) => name);
    const [name, uses] = [...byClass].reduce((most, each) => (each[1].length > most[1].length ? each : most), ["", []]);
    const plain = CSS.escape(tag);
    if (uses.length < 2) return [plain];
    // A class that only some have may mark the rows among their dividers, or merely stripe them.
    return uses.length === group.length ? [`${plain}.${CSS.escape(name)}`] : [`${plain}.${CSS.escape(name)}`, plain];
  });
}

/** How much a run says, and how alike its rows are built. @param {Element[]} rows */
function weightOf(rows) {
  const step = Math.ceil(rows.length / RUN_SAMPLE) | 1; // odd, to meet both of two kinds that alternate
  const sample = rows.filter((_, index) => index % step === 0);
  const builds = sample.map(buildOf);
  let weight = 0;
  sample.forEach((row, index) => {
    const likeness = likenessOf(builds[index], builds[(index + 1) % builds.length]);
    const length = shadowOf(row) ? textOf(row, 300).length : squeeze(row.textContent?.slice(0, 5000)).length;
    weight += Math.sqrt(Math.min(length, 200)) * (0.1 + likeness) ** 2 * Math.log2(1 + textRunsIn(row));
  });
  // Prose repeats paragraphs, and its marks, without being a list.
  return (weight / sample.length) * rows.length * (/^(p|span|code|em|b|i|strong)$/.test(rows[0].localName) ? 0.2 : 1);
}

/** The kinds of element that a row starts with. @param {Element} row */
function buildOf(row) {
  const build = new Set([""]);
  const walker = document.createTreeWalker(shadowOf(row) ?? row, NodeFilter.SHOW_ELEMENT);
  for (let count = 0; count < 30 && walker.nextNode(); count++) {
    const { localName, classList } = /** @type {Element} */ (walker.currentNode);
    build.add(localName).add(`${localName}.${classList[0] ?? ""}`);
  }
  return build;
}

/** From 0 to 1. @param {Set<string>} one @param {Set<string>} other */
function likenessOf(one, other) {
  return one.intersection(other).size / one.union(other).size;
}

/** How many separate texts an element has, counted up to a few. @param {Element} element */
function textRunsIn(element) {
  const walker = document.createTreeWalker(shadowOf(element) ?? element, NodeFilter.SHOW_TEXT);
  let count = shadowOf(element) ? 1 : 0;
  while (count < 6 && walker.nextNode()) if (hasWords(walker.currentNode.nodeValue ?? "")) count++;
  return count;
}
