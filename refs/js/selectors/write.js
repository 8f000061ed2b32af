// Writes a selector that means one element now, and is likely to mean it after the page is built again.

import { includesText } from "../base/compare.js";
import { defineOp } from "../base/ops.js";
import { hasWords } from "../base/strings.js";
import { NAME_LIMIT } from "../dom/describe.js";
import { allOfTag } from "../dom/queries.js";
import { CONTROL_ROLES, CONTROL_SELECTOR } from "../dom/roles.js";
import { shadowRoots } from "../dom/survey.js";
import { textOf } from "../dom/text.js";
import { inDocumentOrder } from "../dom/tree.js";
import { hasRun } from "../dom/walk.js";
import { familyByCSS, hasRival, isFleeting, isQuotable, quoted } from "../locate/durable.js";
import { chunksOf } from "../model/rows.js";
import { boxSelectors, countOf, inAnyBox, inItsRowOrSection, lastingClasses } from "./boxes.js";
/** @import { Family } from "../locate/durable.js" */
/** @import { Traits } from "../record/traits.js" */

const TELLING_ATTRIBUTES = ["name", "aria-label", "title", "placeholder", "data-action", "data-value", "alt", "href"];

/** @typedef {go.refs.WrittenSelector} Written */

defineOp("selectors.write", (args, node) => {
  const element = /** @type {Element} */ (node);
  const { traits, byTestId, byName } = /** @type {{traits: Traits, byTestId?: Family, byName?: Family}} */ (args);
  const families = [];
  for (const family of familiesOf(element, traits, byTestId, byName)) {
    if (!hasRival(family)) return { selector: family.selector };
    families.push(family);
    // Ids and attributes often number the rows, so a row's own text comes before them.
    const scoped = family === byName && inItsRowOrSection(element, traits, family);
    if (scoped) return scoped;
  }
  const kin = familyByCSS(element, CSS.escape(element.localName));
  if (byName) {
    families.unshift(byName);
  } else {
    const worded = byOwnText(element, kin);
    const alone = worded.find((family) => !hasRival(family));
    // Nothing but its text sets this control apart, so its guessed name is likely to be another's too.
    traits.repeated = CONTROL_ROLES.has(traits.role) && kin.suspects.length > 0;
    if (alone) return { selector: alone.selector };
    families.unshift(...worded.slice(0, 1));
  }
  traits.repeated = true;
  const tried = families.length ? [...new Set(families)] : [kin];
  for (const narrow of [inItsRowOrSection, inAnyBox]) {
    for (const family of tried) {
      const scoped = narrow(element, traits, family);
      if (scoped) return scoped;
    }
  }
  return { selector: byAnyAttribute(element) ?? byOrder(element, tried[0]), twins: true };
});

/** The ways to name an element, best first. Each is worked out only if those before it fail.
 * @param {Element} element @param {Traits} traits @param {Family} [byTestId] @param {Family} [byName] @returns {Generator<Family>} */
function* familiesOf(element, { id, name, count }, byTestId, byName) {
  const tag = CSS.escape(element.localName);
  if (byTestId) yield byTestId;
  if (byName && !count) yield byName;
  if (id) yield familyByCSS(element, `#${CSS.escape(id)}`);
  const words = count && name.split(count).map((part) => part.replace(/^\)|\($/, "").trim()).find(hasWords);
  if (words && includesText(textOf(element), words)) yield familyByText(element, tag, words);
  for (const attribute of TELLING_ATTRIBUTES) {
    const value = element.getAttribute(attribute) ?? "";
    if (isSteady(value) && !(count && attribute !== "href" && value.includes(count))) yield familyByCSS(element, `${tag}[${attribute}=${quoted(value)}]`);
  }
  for (const each of lastingClasses(element)) yield familyByCSS(element, `${tag}.${each}`);
  if (byName && count) yield byName;
}

/** @param {string} value of an attribute */
function isSteady(value) {
  return value.length < NAME_LIMIT && !/^#?$|[\n\r]/.test(value) && !isFleeting(value);
}

/** For what has no role and name to go by. @param {Element} element @param {Family} kin @returns {Family[]} */
function byOwnText(element, kin) {
  const shown = element.matches("select, textarea, [contenteditable]") ? "" : textOf(element, 2 * NAME_LIMIT);
  const text = chunksOf(element, element).find((chunk) => isQuotable(chunk) && includesText(shown, chunk)) ?? shown;
  if (!text || text.length >= NAME_LIMIT || /[\w-]{20}/.test(text)) return hasRival(kin) ? [] : [kin];
  const isLeaf = !element.firstElementChild && !element.closest(CONTROL_SELECTOR);
  if (isLeaf && !shadowRoots.size && countOf(text, document.body) === 1) return [{ ...kin, selector: `text=${quoted(shown)}`, suspects: [] }];
  return boxSelectors(element, text).map((css) => familyByText(element, css, text));
}

/** @param {Element} element @param {string} css @param {string} text @returns {Family} */
function familyByText(element, css, text) {
  const exact = hasRun(element, text);
  return {
    selector: `${css}:has-${exact ? "exact-" : ""}text(${quoted(text)})`,
    suspects: allOfTag(element.localName).filter((other) => other !== element && (shadowRoots.size > 0 || includesText(other.textContent ?? "", text))),
    matches: (other) => other.matches(css) && (exact ? hasRun(other, text) : includesText(textOf(other), text)),
  };
}

/** A field's attributes may repeat what was typed into it. @param {Element} element */
function byAnyAttribute(element) {
  const names = element.matches("input, textarea") ? [] : element.getAttributeNames();
  return names.filter((name) => !/^(id|class|style|tabindex|data-ref)$|^(aria-|on)/.test(name) && /^[\w/#-]{1,19}$/.test(element.getAttribute(name) ?? ""))
    .map((name) => familyByCSS(element, `${CSS.escape(element.localName)}[${CSS.escape(name)}=${quoted(element.getAttribute(name) ?? "")}]`))
    .find((family) => !hasRival(family))?.selector;
}

/** The last resort, for an element that only its order tells from others. @param {Element} element @param {Family} family */
function byOrder(element, { selector, suspects, matches }) {
  const earlier = suspects.filter((other) => inDocumentOrder([other, element])[0] === other && matches(other));
  return `${selector} >> nth=${earlier.length}`;
}
