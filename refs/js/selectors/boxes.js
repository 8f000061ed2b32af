// Narrows a selector to the row, section or named box that its element is in.

import { includesText } from "../base/compare.js";
import { meaningfulWords } from "../dom/guesses.js";
import { shadowRoots } from "../dom/survey.js";
import { textOf } from "../dom/text.js";
import { closestDrawn, drawnParent, isVast } from "../dom/tree.js";
import { hasRun } from "../dom/walk.js";
import { hasRival, isGenerated, isQuotable, quoted, steadyClasses } from "../locate/durable.js";
import { chunksOf, ROW_SELECTOR } from "../model/rows.js";
/** @import { Family } from "../locate/durable.js" */
/** @import { Traits } from "../record/traits.js" */
/** @import { Written } from "./write.js" */

const LONG_LIST = 40;
const BOXES_TRIED = 6;

/** @param {Element} element @param {Traits} traits @param {Family} family @returns {Written | undefined} */
export function inItsRowOrSection(element, { row = [], section }, family) {
  return inBoxWithOneOf(element, family, row) ?? (section && isQuotable(section) ? inSection(element, family, section) : undefined);
}

/** For an element whose own row and section have others like it.
 * @param {Element} element @param {Traits} _traits @param {Family} family @returns {Written | undefined} */
export function inAnyBox(element, _traits, family) {
  let selector = inNamedBox(element, family);
  // All comments have the same header, and each has its own text.
  for (let inner = element, box = drawnParent(inner), hops = 0; !selector && box && !isVast(box) && hops < BOXES_TRIED; inner = box, box = drawnParent(box), hops++) {
    selector = inBoxWithOneOf(element, family, chunksOf(box, inner))?.selector;
  }
  return selector ? { selector, twins: true } : undefined;
}

/** @param {Element} element @param {Family} family @param {string[]} runs of text */
function inBoxWithOneOf(element, family, runs) {
  const texts = runs.filter(isQuotable);
  for (const some of [...texts.map((text) => [text]), ...(texts.length > 1 ? [texts.slice(0, 3)] : [])]) {
    const selector = inBoxWith(element, family, some);
    if (selector) return { selector, texts: some };
  }
  return undefined;
}

/** @param {Element} element @param {Family} family @param {string[]} texts */
function inBoxWith(element, family, texts) {
  const inner = closestDrawn(drawnParent(element), (each) => isVast(each) || texts.every((text) => hasRun(each, text)));
  if (!inner || isVast(inner) || !texts.every((text) => includesText(textOf(inner, 2000), text))) return undefined;
  const row = closestDrawn(inner, (each) => each.matches(ROW_SELECTOR));
  for (const box of row && row !== inner && !isVast(row) ? [row, inner] : [inner]) {
    const css = boxSelectors(box, texts[0]).find((each) => !hasRivalInBox(family, box, each, texts));
    if (css) return `${css}${texts.map(withText).join("")} >> ${family.selector}`;
  }
  return undefined;
}

/** Exact even where a part would do today: "Invoice 1" must not mean "Invoice 12" once its own row is gone. @param {string} text */
function withText(text) {
  return `:has-exact-text(${quoted(text)})`;
}

/** A section is a box around its title, or the one that follows it. @param {Element} element @param {Family} family @param {string} title */
function inSection(element, family, title) {
  const around = inBoxWith(element, family, [title]);
  if (around) return { selector: around };
  /** @param {Element} box */
  const followsTitle = (box) => Boolean(box.previousElementSibling?.matches("h2, h3, h4, h5, h6") && hasRun(box.previousElementSibling, title));
  const box = closestDrawn(drawnParent(element), followsTitle);
  if (!box || hasRival(family, (other) => closestDrawn(drawnParent(other), followsTitle) !== null)) return undefined;
  return { selector: `${box.previousElementSibling?.localName}${withText(title)} + ${CSS.escape(box.localName)} >> ${family.selector}` };
}

/** @param {Element} element @param {Family} family */
function inNamedBox(element, family) {
  for (let box = drawnParent(element); box && box !== document.body; box = drawnParent(box)) {
    const label = box.getAttribute("aria-label");
    const css = [
      box.matches("dialog, nav, main, header, footer, aside, form") && box.localName,
      box.matches("[role=dialog], [role=menu], [role=listbox]") && `[role=${box.getAttribute("role")}]`,
      label && !/[\n\r]/.test(label) && `${CSS.escape(box.localName)}[aria-label=${quoted(label)}]`,
      !isGenerated(box.getAttribute("id")) && `#${CSS.escape(box.getAttribute("id") ?? "")}`,
    ].find((each) => each && !hasRival(family, (other) => closestDrawn(drawnParent(other), (around) => around.matches(each)) !== null));
    if (css) return `${css} >> ${family.selector}`;
  }
  return undefined;
}

/** CSS for boxes like this one: its tag, with a class, or with the way down to its text. @param {Element} box @param {string} text */
export function boxSelectors(box, text) {
  const tag = CSS.escape(box.localName);
  const role = box.matches(ROW_SELECTOR) && box.getAttribute("role");
  if (role) return [`[role=${quoted(role)}]`];
  const path = [];
  for (let at = /** @type {Element | undefined} */ (box); (at = [...(at?.children ?? [])].find((child) => hasRun(child, text)));) path.push(CSS.escape(at.localName));
  const classed = lastingClasses(box).map((name) => `${tag}.${name}`);
  return [...(tag === "div" || tag === "span" ? [...classed, tag] : [tag, ...classed]), path.length ? `${tag}:has(> ${path.join(" > ")})` : `${tag}:not(:has(${tag}))`];
}

/** Classes that say what a thing is, and not how it looks or what state it is in. @param {Element} element */
export function lastingClasses(element) {
  return steadyClasses(element).filter(meaningfulWords).slice(0, 8);
}

/**
 * Whether another member of a family is in a box like this one: of the same CSS, and with the same texts.
 * @param {Family} family @param {Element} box @param {string} css @param {string[]} texts
 */
function hasRivalInBox(family, box, css, texts) {
  /** Many suspects share a large box, whose text must be read only once. @type {Map<Element, boolean>} */
  const judged = new Map([[box, true]]);
  /** @param {Element} each */
  const isLikeBox = (each) => {
    if (!each.matches(css)) return false;
    if (!judged.has(each)) judged.set(each, texts.every((text) => mayHoldText(each, text) && hasRun(each, text)));
    return judged.get(each);
  };
  // In a long list, one look at all its text rules out the other rows.
  const list = box.parentElement;
  const alone = list && family.suspects.length > LONG_LIST && !shadowRoots.size && !list.closest(css) &&
    countOf(texts[0], list) === countOf(texts[0], box);
  return hasRival(family, (other) => (alone && list.contains(other) ? box.contains(other) : closestDrawn(other, isLikeBox) !== null));
}

/** A quick test that needs no styles. @param {Element} element @param {string} text */
function mayHoldText(element, text) {
  return shadowRoots.size > 0 || countOf(text, element) > 0;
}

/** @param {string} text @param {Element} element */
export function countOf(text, element) {
  const pattern = new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replaceAll(" ", "\\s+"), "gi");
  return element.textContent?.match(pattern)?.length ?? 0;
}
