// What makes an element recognisable on another day. Every search here is bounded, as each action pays for it.

import { clip, firstOf, hasWords, squeeze } from "../base/strings.js";
import { describe, NAME_LIMIT } from "../dom/describe.js";
import { isRendered } from "../dom/presence.js";
import { queryAll } from "../dom/queries.js";
import { destinationOf, roleOf } from "../dom/roles.js";
import { surfaceOf } from "../dom/surface.js";
import { parentOrHost } from "../dom/tree.js";
import { placeholderOf } from "../dom/values.js";
import { hasRun } from "../dom/walk.js";
import { isFleeting, isGenerated } from "../locate/durable.js";
import { TEST_ID_ATTRIBUTES } from "../locate/locate.js";
import { mayBeReworded } from "../model/identity.js";
import { rowOf } from "../model/rows.js";

/** @typedef {go.fingerprint.Fingerprint & {name: string}} Traits */

const HEADING_SELECTOR = "h1, h2, h3, h4, h5, h6, legend, caption, [role=heading]";
/** These end a section even where they are no landmarks. */
const SIDE_TAGS = ":is(aside, :is(header, footer):not(:is(article, aside, main, nav, section) *)):not([role])";
const NEAR_LIMIT = 30;
export const SECTION_LIMIT = 60;
const STEPS_AROUND = 40;

/** @param {Element} element @returns {Traits} */
export function traitsOf(element) {
  const role = roleOf(element);
  const { name, guess } = describe(element, role);
  const called = (hasWords(name) ? name : guess) || name;
  const box = surfaceOf(element).getBoundingClientRect();
  const input = element instanceof HTMLInputElement ? element : undefined;
  const field = element.getAttribute("name") ?? "";
  const placeholder = clip(squeeze(placeholderOf(element)), NAME_LIMIT);
  return {
    role: role || element.localName,
    name: called,
    count: countIn(element, name),
    placeholder: placeholder === called ? undefined : placeholder,
    testid: testIdOf(element),
    id: isGenerated(element.getAttribute("id")) ? undefined : element.getAttribute("id") ?? undefined,
    field: isGenerated(field) ? undefined : input && /radio|checkbox/.test(input.type) ? `${field}=${input.value}` : field,
    href: pathOf(element),
    type: input?.type === "text" || role === "checkbox" || role === "radio" ? undefined : (input?.type ?? submitType(element)),
    row: rowOf(element)?.chunks.filter((chunk) => chunk !== name),
    section: sectionOf(element),
    near: [...textsBeside(element, "previousSibling", called).reverse(), ...textsBeside(element, "nextSibling", called)],
    at: box.width ? [Math.round(box.x + scrollX), Math.round(box.y + scrollY)] : undefined,
    frame: window === top ? undefined : frameName(),
    lang: document.documentElement.lang.toLowerCase().split(/[-_]/)[0],
  };
}

/** The number in a name that counts something, as in Inbox (3), a tab's badge or a link to 3 comments.
 * @param {Element} element @param {string} name */
function countIn(element, name) {
  const [count] = /(?<![^\s(])\d{1,3}([.,]\d+)?[kK+]?(?![^\s)])/.exec(name) ?? [];
  if (!count || !/\p{L}{2}/u.test(name)) return undefined;
  const path = pathOf(element);
  const counts = name.includes(`(${count})`) || hasRun(element, count) || (path && name.startsWith(count));
  // A number that is in its address, or that tells it from its neighbours, says which one it is.
  const identity = { role: "", name };
  return counts && !path?.match(`(?<!\\d)${count}(?!\\d)`) && mayBeReworded(element, identity, identity) ? count : undefined;
}

/** @param {Element} element */
function testIdOf(element) {
  return firstOf(TEST_ID_ATTRIBUTES, (name) => element.getAttribute(name) ?? "") || undefined;
}

/** @param {Element} element */
function submitType(element) {
  return element instanceof HTMLButtonElement && element.form && element.type === "submit" ? "submit" : undefined;
}

/** Where a link leads, without this site's own origin, which differs from one installation to the next. @param {Element} link */
function pathOf(link) {
  if (!destinationOf(link) || !(link instanceof HTMLAnchorElement)) return undefined;
  return clip(link.origin === location.origin ? link.pathname + link.search + link.hash : link.href, 2 * NAME_LIMIT);
}

function frameName() {
  const own = location.protocol.startsWith("http") ? location.pathname + location.search : "";
  return clip((frameElement && Element.prototype.getAttribute.call(frameElement, "title")) || window.name || own || document.title || "frame", NAME_LIMIT);
}

/** The title of the part of the page that holds an element. The page's own title is none. @param {Element} element */
function sectionOf(element) {
  for (let box = /** @type {Element | null} */ (element); box && box !== document.body; box = parentOrHost(box)) {
    const stated = box !== element && box.matches("form, section, nav, dialog, table, [role]") && box.getAttribute("aria-label");
    if (stated) return clip(squeeze(stated), SECTION_LIMIT);
    if (/^(banner|contentinfo|navigation|complementary|dialog|main)$/.test(roleOf(box)) || box.matches(SIDE_TAGS)) return undefined;
    const heading = headingBefore(box);
    if (heading) return heading.localName === "h1" ? undefined : clip(squeeze(heading.textContent), SECTION_LIMIT);
  }
  return undefined;
}

/** @param {Element} element */
function headingBefore(element) {
  let sibling = element.previousElementSibling;
  for (let steps = 0; sibling && steps < STEPS_AROUND; steps++, sibling = sibling.previousElementSibling) {
    // A heading may be wrapped, but one that has content under it heads only that.
    let inner = /** @type {Element | null} */ (sibling);
    while (inner?.matches("div, header, hgroup, span") && (inner.childElementCount === 1 || inner.matches("header, hgroup"))) inner = inner.firstElementChild;
    if (inner?.matches(HEADING_SELECTOR) && isRendered(inner)) return inner;
  }
  return undefined;
}

/** The two nearest runs of text on one side. @param {Element} element @param {"previousSibling" | "nextSibling"} side @param {string} except */
function textsBeside(element, side, except) {
  /** @type {string[]} */
  const texts = [];
  /** @type {Node | null} */
  let node = element;
  let entering = false;
  for (let steps = 0; node && node !== document.body && texts.length < 2 && steps < 2 * STEPS_AROUND; steps++) {
    if (entering && node instanceof Text && hasWords(node.data)) {
      const text = squeeze(node.data.slice(0, 4 * NAME_LIMIT));
      if (text !== except && !isFleeting(text)) texts.push(clip(text, NEAR_LIMIT));
    }
    /** @type {boolean} */
    const readable = entering && node instanceof Element && !node.matches("select, textarea, svg, [contenteditable]") && isRendered(node);
    /** @type {Node | null} */
    const next = (readable && (side === "nextSibling" ? node.firstChild : node.lastChild)) || node[side];
    entering = next !== null;
    node = next ?? parentOrHost(node);
  }
  return texts;
}

/** Whether the page has a section of this title. @param {string} [title] */
export function hasSection(title) {
  return queryAll(HEADING_SELECTOR).some((heading) => clip(squeeze(heading.textContent), SECTION_LIMIT) === title && isRendered(heading));
}
