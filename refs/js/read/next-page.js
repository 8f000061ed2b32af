// Gathers the controls that may lead to the next page, or load more of this one. Go chooses among them.

import { OpError } from "../base/errors.js";
import { LOAD_MORE_WORDS, MORE_WORDS, NEXT_PAGE_WORDS, NEXT_WORDS, PAGE_PARAMETER_WORDS, PREVIOUS_PAGE_WORDS } from "../base/lexicon.js";
import { defineOp } from "../base/ops.js";
import { hasPhrase, isPhrase } from "../base/phrases.js";
import { hasWords, squeeze } from "../base/strings.js";
import { styleOf } from "../dom/boxes.js";
import { revealClosedRoots } from "../dom/closed-roots.js";
import { drawnWithin } from "../dom/descendants.js";
import { visibleFrameIds } from "../dom/frames.js";
import { HINTED } from "../dom/hint-selectors.js";
import { isMarkedAs, looksDisabled } from "../dom/hints.js";
import { isVisible } from "../dom/presence.js";
import { queryAll } from "../dom/queries.js";
import { CONTROL_SELECTOR, destinationOf } from "../dom/roles.js";
import { captionOfButton, textOf } from "../dom/text.js";
import { closestDrawn, drawnParent, holds, siblingsOn, withAncestors } from "../dom/tree.js";
import { modalLayers } from "../model/modal.js";
import { withRef } from "../model/refs.js";
import { rowOf } from "../model/rows.js";
import { addressOf } from "./marks.js";
import { postsWhenPressed } from "./posting.js";
import { rowsLastRead } from "./rows.js";

const PRESSABLE = "a, button, input:is([type=button], [type=submit], [type=image]), [role=button], [role=link], [onclick]";
const ONWARD_WORDS = [NEXT_PAGE_WORDS, NEXT_WORDS, PREVIOUS_PAGE_WORDS, LOAD_MORE_WORDS, MORE_WORDS].join("|");
const NUMBER = /^\p{Nd}{1,5}$/u;
const ARROW = /^[<>«»‹›\u2190-\u2bff\u3008\u3009]{1,2}$/;
const LONGEST_NAME = 50;
const BAR_TEXT_LIMIT = 300;
const BAR_ELEMENT_LIMIT = 400;
// How far below a list its pager may stand, in pixels.
const NEAR_BELOW = 250;

/** In the order in which Go last got them. @type {WeakRef<Element>[]} */
let offered = [];
/** The controls that Go has chosen to turn the rows that it reads. @type {WeakSet<Element>} */
const chosenForRows = new WeakSet();

// With nearRows, it is the way on from the rows last read.
defineOp("read.pagers", ({ nearRows }) => {
  revealClosedRoots();
  const frames = visibleFrameIds();
  const rows = nearRows ? rowsLastRead().filter((row) => row.isConnected) : [];
  const [inRows, aroundRows, last] = [new Set(rows), withAncestors(rows), rows.at(-1)];
  const layers = nearRows ? [] : modalLayers().filter((layer) => layer.querySelector(HINTED.pager));
  /** @param {Element} element */
  const counts = (element) => isVisible(element) && !element.querySelector("a, button") && !closestDrawn(element, (box) => inRows.has(box)) &&
    (!layers.length || layers.some((layer) => holds(layer, element))) && (element.matches("[rel~=next i]") || !turnsSomethingElse(element));
  const controls = queryAll(PRESSABLE);
  const below = last ? [...controls, ...pointableAfter(last)].filter((control) => standsBelow(last, control)) : [];
  const seeds = [...controls.filter(mayTurnPages), ...below].filter(counts);
  const boxes = new Set([...seeds, ...queryAll(HINTED.pager).filter((box) => isBarSized(box, aroundRows))].map((seed) => barOf(seed, aroundRows)));
  offered = [];
  const bars = [...boxes].filter((box) => !closestDrawn(drawnParent(box), (outer) => boxes.has(outer)) && isVisible(box)).map((box) => ({
    marked: box.matches(HINTED.pager) || box.querySelector(HINTED.pager) !== null,
    label: box.closest("nav, [role=navigation]")?.ariaLabel,
    text: isLoneControl(box) ? "" : textOf(box, BAR_TEXT_LIMIT, `${PRESSABLE}, select`),
    hops: last ? hopsBetween(last, box) : 0,
    controls: membersOf(box, below).filter(counts).map((element) => ({
      ...factsOf(element), index: offered.push(new WeakRef(element)) - 1, below: below.includes(element), tried: nearRows && chosenForRows.has(element),
    })),
  }));
  const declared = /** @type {HTMLLinkElement | null} */ (document.querySelector("link[rel~=next i]"))?.href;
  return { frames, bars, declared, url: location.href, language: document.documentElement.getAttribute("lang") };
});

defineOp("read.pagerControl", ({ index, forRows }) => {
  const element = offered[index]?.deref();
  if (!element?.isConnected) throw new OpError("detached", "the pager has left the page");
  if (forRows) chosenForRows.add(element);
  return withRef(element);
});

/** A quick sieve over all of a page's controls. @param {Element} element */
function mayTurnPages(element) {
  if ((element.textContent ?? "").length > BAR_TEXT_LIMIT) return false;
  const names = namesOf(element);
  if (element.matches("[rel~=next i], [rel~=prev i]") || ARROW.test(names[0])) return true;
  if (NUMBER.test(names[0]) && standsByNumber(element)) return true;
  const { pathname = "", search = "" } = /** @type {HTMLAnchorElement} */ (element);
  return names.some((name) => name.length < LONGEST_NAME && isPhrase(name.replace(/\p{Nd}/gu, " "), ONWARD_WORDS)) ||
    (/\d/.test(pathname + search) && hasPhrase((pathname + search).replace(/\d/g, " "), PAGE_PARAMETER_WORDS));
}

/** Whether the nearest text on either side is a number too, as it is not beside a footnote or a count. @param {Element} element */
function standsByNumber(element) {
  const item = squeeze(element.parentElement?.textContent) === squeeze(element.textContent) ? element.parentElement : element;
  return /** @type {const} */ (["previousSibling", "nextSibling"]).some((side) => {
    let node = item?.[side];
    while (node && !hasWords(node.textContent ?? "")) node = node[side];
    return /^(\p{L}+:)?\P{L}+$/u.test(squeeze(node?.textContent));
  });
}

/** Its text, and then what it is called besides. @param {Element} element */
function namesOf(element) {
  const inner = element.firstElementChild;
  const others = [element.ariaLabel, element.getAttribute("title"), element.getAttribute("alt"), inner?.getAttribute("alt"), inner?.ariaLabel];
  return [squeeze(element.textContent || captionOfButton(element)), ...others.map(squeeze).filter(Boolean)];
}

/** @param {Element} element */
function turnsSomethingElse(element) {
  // A pager that is laid out as a table has one row, and a calendar several.
  const inGrid = element.closest("[role=gridcell]") || (/^\p{Nd}+$/u.test(squeeze(element.textContent)) && element.closest("tr:not(:only-child)") && !element.closest("[colspan]"));
  return Boolean(inGrid || element.closest(`${HINTED.otherSequence}, [aria-roledescription=carousel], [role=tablist]`));
}

/** What follows a list, and has only the pointer's shape to show that it can be pressed. @param {Element} row */
function pointableAfter(row) {
  const after = [...withAncestors([row])].slice(0, 5).flatMap((box) => siblingsOn(box, "nextElementSibling", 3));
  return after.flatMap((box) => (box.getElementsByTagName("*").length < BAR_ELEMENT_LIMIT ? [box, ...drawnWithin(box)] : []))
    .filter((each) => styleOf(each).cursor === "pointer" && styleOf(drawnParent(each) ?? each).cursor !== "pointer" && !each.closest(`${PRESSABLE}, label`));
}

/** @param {Element} row @param {Element} control */
function standsBelow(row, control) {
  // A footer of few links may be the list's own.
  const FEW = 4;
  const side = control.closest("aside, footer, [role=contentinfo]");
  if (!(row.compareDocumentPosition(control) & Node.DOCUMENT_POSITION_FOLLOWING) || (side && side.querySelectorAll(PRESSABLE).length > FEW)) return false;
  const gap = control.getBoundingClientRect().top - row.getBoundingClientRect().bottom;
  return gap > -NEAR_BELOW && gap < NEAR_BELOW;
}

/** @param {Element} box @param {Set<Element>} aroundRows */
function isBarSized(box, aroundRows) {
  return !box.matches("html, body, main") && !aroundRows.has(box) && box.getElementsByTagName("*").length < BAR_ELEMENT_LIMIT &&
    textOf(box, BAR_TEXT_LIMIT, "select").length <= BAR_TEXT_LIMIT && !box.querySelector("h1, h2, h3, textarea, tr + tr");
}

/** The pager that a control is in, or else the smallest box that has more than that control. @param {Element} seed @param {Set<Element>} aroundRows */
function barOf(seed, aroundRows) {
  let bar = seed;
  let accompanied = false;
  for (let box = drawnParent(seed); box && isBarSized(box, aroundRows); box = drawnParent(box)) {
    if (!accompanied || box.matches(HINTED.pager)) bar = box;
    accompanied ||= textOf(box) !== textOf(seed) || box.querySelectorAll(PRESSABLE).length > 1;
  }
  return bar;
}

/** @param {Element} box */
function isLoneControl(box) {
  return box.matches(PRESSABLE) && !box.querySelector("a, button");
}

/** A bar's controls, and the plain elements that stand for those which cannot be used now.
 * @param {Element} box @param {Element[]} known controls without a control's markup */
function membersOf(box, known) {
  if (isLoneControl(box) || known.includes(box)) return [box];
  return [...drawnWithin(box)].filter((each) => each.matches(PRESSABLE) || known.includes(each) ||
    (each.matches("li, span, div") && !each.querySelector("li, span, div") && !each.closest(PRESSABLE) && (mayTurnPages(each) || NUMBER.test(namesOf(each)[0]) || isMarkedAs(each, "next"))));
}

/** @param {Element} element */
function factsOf(element) {
  const item = [element, element.parentElement?.childElementCount === 1 ? element.parentElement : null];
  const url = destinationOf(element) ? addressOf(element) : undefined;
  return {
    names: namesOf(element),
    url,
    rel: element.getAttribute("rel"),
    field: url ? "" : element.getAttribute("href") ?? element.getAttribute("name"),
    posts: postsWhenPressed(element),
    disabled: item.some(looksDisabled),
    inert: !element.matches(`${CONTROL_SELECTOR}, [onclick]`) && styleOf(element).cursor !== "pointer",
    current: item.some((each) => each?.matches("[aria-current]:not([aria-current=false])") || isMarkedAs(each, "currentPage")),
    markedNext: item.some((each) => isMarkedAs(each, "next")),
    rightToLeft: styleOf(element).direction === "rtl",
    opens: element.matches("[aria-haspopup], [aria-expanded]"),
    aside: element.closest("nav, header, aside, footer") !== null,
    inRow: hasWords(element.textContent ?? "") && Boolean(rowOf(element)),
  };
}

/** How far up from a row the box lies that also holds a control. @param {Element} row @param {Element} control */
function hopsBetween(row, control) {
  const around = withAncestors([control]);
  let hops = 0;
  closestDrawn(row, (box) => around.has(box) || !++hops);
  return hops;
}

// Stands for what the page says, to tell whether a press changed that.
defineOp("read.digest", () => {
  const text = `${location.href} ${document.body ? textOf(document.body) : ""} ${[...document.images].map((image) => image.src)}`;
  let hash = 0;
  for (let i = 0; i < text.length; i++) hash = (hash * 31 + text.charCodeAt(i)) | 0;
  return hash;
});
