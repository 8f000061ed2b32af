// Writes a selector that means one element now, and is likely to mean it after the page is built again.

import { includesText } from "../base/compare.js";
import { squeeze } from "../base/strings.js";
import { NAME_LIMIT } from "../dom/describe.js";
import { meaningfulWords } from "../dom/guesses.js";
import { allOfTag, queryTelling } from "../dom/queries.js";
import { CONTROL_ROLES, CONTROL_SELECTOR, roleOf } from "../dom/roles.js";
import { shadowRoots } from "../dom/survey.js";
import { textOf } from "../dom/text.js";
import { closestDrawn, drawnParent, inDocumentOrder, isVast } from "../dom/tree.js";
import { hasRun } from "../dom/walk.js";
import { TEST_ID_ATTRIBUTES } from "../locate/locate.js";
import { labelsOf } from "../locate/words.js";
import { chunksOf, ROW_SELECTOR } from "../model/rows.js";
import { isFleeting, isGenerated } from "./traits.js";
import { countOf, familyByCSS, hasRival, hasRivalInBox, quoted } from "./twins.js";
/** @import { Traits } from "./traits.js" */
/** @import { Family } from "./twins.js" */

/** Whether a target that a user typed is worth keeping in a playbook. @param {Locator} locator */
export function isDurable({ steps, text }) {
  return Boolean(steps && !text && steps.every(({ engine, value = "" }) => {
    if (engine !== "css") return engine !== "ref" && engine !== "nth" && engine !== "xpath";
    const bare = value.replace(/"[^"]*"|'[^']*'/g, "");
    return !/:(nth|first|last)-|data-ref/.test(bare) && !bare.match(/(?<=[#.])(?:[\w-]|\\.)+/g)?.some(isGenerated);
  }));
}

/** The ways to name an element, best first. Each is worked out only if those before it fail.
 * @param {Element} element @param {Traits} traits @param {Family} [namesakes] @returns {Generator<Family>} */
function* familiesOf(element, traits, namesakes) {
  const tag = CSS.escape(element.localName);
  if (traits.testid) yield testIdFamily(element, traits.testid);
  if (namesakes) yield { ...namesakes, selector: labelSelector(element, traits.name) ?? namesakes.selector };
  if (traits.id) yield familyByCSS(element, `#${CSS.escape(traits.id)}`);
  for (const name of ["name", "aria-label", "title", "placeholder", "data-action", "data-value", "alt"]) {
    const value = element.getAttribute(name);
    if (value && value.length < NAME_LIMIT && !/[\n\r]/.test(value) && !isFleeting(value)) yield familyByCSS(element, `${tag}[${name}=${quoted(value)}]`);
  }
  if (!namesakes) for (const name of lastingClasses(element)) yield familyByCSS(element, `${tag}.${name}`);
}

/** @param {Element} element @param {string} testid */
export function testIdFamily(element, testid) {
  const css = TEST_ID_ATTRIBUTES.map((name) => `[${name}="${CSS.escape(testid)}"]`).join();
  return familyByCSS(element, css, `testid=${/^[\w.-]+$/.test(testid) ? testid : quoted(testid)}`);
}

/** A field is best known by its label, if no other kind of element has that too. @param {Element} element @param {string} name */
function labelSelector(element, name) {
  if (!element.matches("input, select, textarea") || !labelsOf(element).map(squeeze).includes(name)) return undefined;
  const labelled = allOfTag("label").filter((label) => label.textContent?.includes(name)).map((label) => /** @type {HTMLLabelElement} */ (label).control);
  const others = [...labelled, ...queryTelling(`[aria-label="${CSS.escape(name)}"], [aria-labelledby]`)];
  const shared = others.some((other) => other && roleOf(other) !== roleOf(element) && labelsOf(other).map(squeeze).includes(name));
  return shared ? undefined : `label=${quoted(name)}`;
}

/** Classes that say what a thing is, and not how it looks or what state it is in. @param {Element} element */
function lastingClasses(element) {
  const passing = /^(is|has|text|bg|border|items|justify|w|h)-|select(ed)|open|hover|focus|visible|show|current|checked|color|size|--/;
  return [...element.classList].filter((name) => !isGenerated(name) && meaningfulWords(name) && !passing.test(name)).slice(0, 3).map(CSS.escape);
}

/**
 * @param {Element} element @param {Traits} traits @param {Family} [namesakes]
 * @returns {{selector: string, texts?: string[]}} with the texts that single out its row
 */
export function selectorFor(element, traits, namesakes) {
  /** @type {Family | undefined} */
  let best;
  for (const family of familiesOf(element, traits, namesakes)) {
    if (!hasRival(family)) return { selector: family.selector };
    best ??= family;
    // Ids and attributes often number the rows, so a row's own text comes before them.
    const scoped = family.suspects === namesakes?.suspects && inItsBox(element, traits, family);
    if (scoped) return scoped;
  }
  const tag = CSS.escape(element.localName);
  const kin = { selector: tag, suspects: allOfTag(element.localName).filter((other) => other !== element), matches: () => true };
  if (namesakes) return byOrder(element, traits, namesakes);
  // Nothing of its own sets this control apart, so its guessed name is likely to be another's too.
  traits.repeated = CONTROL_ROLES.has(traits.role) && kin.suspects.length > 0;
  return byOwnText(element, traits, kin) ?? inItsBox(element, traits, best ?? kin) ?? byOrder(element, traits, best ?? kin);
}

/** For what has no role and name to go by. @param {Element} element @param {Traits} traits @param {Family} kin */
function byOwnText(element, traits, kin) {
  const text = element.matches("select, textarea, [contenteditable]") ? "" : chunksOf(element, element).find(isQuotable) ?? textOf(element, NAME_LIMIT);
  if (!text || text.length > NAME_LIMIT || /[\w-]{20}/.test(text)) return hasRival(kin) ? undefined : { selector: kin.selector };
  const isLeaf = !element.firstElementChild && !element.closest(CONTROL_SELECTOR);
  if (isLeaf && !shadowRoots.size && countOf(text, document.body) === 1) return { selector: `text=${quoted(textOf(element))}` };
  const suspects = kin.suspects.filter((other) => shadowRoots.size > 0 || includesText(other.textContent ?? "", text));
  const exact = hasRun(element, text);
  const families = boxSelectors(element, text).map((css) => ({
    selector: `${css}:has-${exact ? "exact-" : ""}text(${quoted(text)})`,
    suspects,
    matches: (/** @type {Element} */ other) => other.matches(css) && (exact ? hasRun(other, text) : includesText(textOf(other), text)),
  }));
  const alone = families.find((family) => !hasRival(family));
  return alone ? { selector: alone.selector } : inItsBox(element, traits, families[0]);
}

/** @param {string} text */
export function isQuotable(text) {
  return !isFleeting(text) && !text.endsWith("…");
}

/** Narrows a family to the row, section or named box that the element is in. @param {Element} element @param {Traits} traits @param {Family} family */
function inItsBox(element, traits, family) {
  const chunks = (traits.row ?? []).filter(isQuotable);
  const choices = [...chunks.slice(0, 3).map((chunk) => [chunk]), ...(chunks.length > 1 ? [chunks.slice(0, 3)] : [])];
  if (traits.section && isQuotable(traits.section)) choices.push([traits.section]);
  for (const texts of choices) {
    const inner = closestDrawn(drawnParent(element), (each) => isVast(each) || texts.every((text) => hasRun(each, text)));
    if (!inner || isVast(inner) || !texts.every((text) => includesText(textOf(inner, 2000), text))) continue;
    const row = closestDrawn(inner, (each) => each.matches(ROW_SELECTOR));
    for (const box of row && row !== inner && !isVast(row) ? [row, inner] : [inner]) {
      for (const css of boxSelectors(box, texts[0])) {
        if (hasRivalInBox(family, box, css, texts)) continue;
        // Exact even where a part would do today: "Invoice 1" must not mean "Invoice 12" once its own row is gone.
        const filters = texts.map((text) => `:has-exact-text(${quoted(text)})`).join("");
        return { selector: `${css}${filters} >> ${family.selector}`, texts: texts[0] === traits.section ? undefined : texts };
      }
    }
  }
  return inNamedBox(element, family);
}

/** CSS for boxes like this one: its tag, with a class, or with the way down to its text. @param {Element} box @param {string} text */
function boxSelectors(box, text) {
  const tag = CSS.escape(box.localName);
  const role = box.matches(ROW_SELECTOR) && box.getAttribute("role");
  if (role) return [`[role=${quoted(role)}]`];
  const path = [];
  for (let at = /** @type {Element | undefined} */ (box); (at = [...(at?.children ?? [])].find((child) => hasRun(child, text)));) path.push(CSS.escape(at.localName));
  const classed = lastingClasses(box).map((name) => `${tag}.${name}`);
  return [...(tag === "div" || tag === "span" ? [...classed, tag] : [tag, ...classed]), path.length ? `${tag}:has(> ${path.join(" > ")})` : `${tag}:not(:has(${tag}))`];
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
    if (css) return { selector: `${css} >> ${family.selector}` };
  }
  return undefined;
}

/** The last resort, for an element that only its order tells from others.
 * @param {Element} element @param {Traits} traits @param {Family} family */
function byOrder(element, traits, { selector, suspects, matches }) {
  traits.repeated = true;
  const earlier = suspects.filter((other) => inDocumentOrder([other, element])[0] === other && matches(other));
  return { selector: `${selector} >> nth=${earlier.length}` };
}
