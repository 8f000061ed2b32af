// A stand-in name for a control that has none.

import { clip, firstOf, hasWords, squeeze, withoutGlyphs } from "../base/strings.js";
import { LIBRARY } from "./adapters.js";
import { styleOf } from "./boxes.js";
import { untilChanged } from "./caches.js";
import { colourAndForm, withCaption } from "./drawings.js";
import { isGutter } from "./editors.js";
import { isRendered } from "./presence.js";
import { FIELD_ROLES } from "./roles.js";
import { isStyledInput } from "./surface.js";
import { textOf } from "./text.js";
import { parentOrHost } from "./tree.js";
import { placeholderOf, shownValue } from "./values.js";

const TOOLTIP_ATTRIBUTES = [
  "title", "data-tooltip", "data-tooltip-content", "data-tip", "data-title", "data-original-title", "data-bs-title",
  "data-tippy-content", "data-placeholder",
];

/** Words in class names and ids that say what kind of thing it is, but not what it does. */
const EMPTY_WORDS = new Set((
  "btn button icon icons svg img image fa fas far fab fal bi mdi glyphicon octicon lucide material symbols outlined " +
  "js ui css sc el item link input field control form wrapper container root inner solid regular small large tiny " +
  "mini sm md lg xs xl primary secondary default basic active disabled flex inline block tw mui base medium size " +
  "text fixed muted ellipsis"
).split(" "));

const LAYOUT_CLASS = /(^|-)(gap|margin|padding|col|float)(-|$)|^pull-(left|right)$/;
export const GUESS_LIMIT = 40;
const ENDS_A_LABEL = `a[href], button, input:not([type=hidden]), select, textarea, [tabindex], hr, ${LIBRARY.separator}`;

/** @param {Element} element @param {string} role @param {boolean} formal whether its markup makes it a control */
export function guessName(element, role, formal) {
  const isField = FIELD_ROLES.has(role) || isStyledInput(element);
  const inside = withFirstDescendants(element);
  const icon = firstOf(inside.slice(1), iconName);
  const guess =
    (isField && nearbyLabel(element)) ||
    firstOf(inside, (each) => firstOf(TOOLTIP_ATTRIBUTES, (name) => squeeze(each.getAttribute(name)))) ||
    (!isField && formal && wordsOrNothing(textOf(element, GUESS_LIMIT))) ||
    // A dropdown's own words say more than its arrow.
    (icon && role === "combobox" && shownValue(element, role)) ||
    icon ||
    firstOf(["id", "name", "data-testid", "data-action"], (name) => meaningfulWords(element.getAttribute(name), 2)) ||
    iconName(element) ||
    rarestClass(inside) ||
    (element instanceof HTMLAnchorElement ? element.pathname.split("/").findLast(Boolean) ?? element.hostname : "");
  const captioned = withCaption(element, guess);
  return clip(captioned !== guess || isField || element.hasAttribute("id") && guess ? captioned : squeeze(`${colourAndForm(element)} ${guess}`), GUESS_LIMIT);
}

/** @param {Element} element */
export function withFirstDescendants(element) {
  // The live list is searched only as far as it is read.
  const descendants = element.getElementsByTagName("*");
  return [element, ...[0, 1, 2, 3].flatMap((index) => descendants.item(index) ?? [])];
}

/** A class that all of a library's controls have does not tell one from another. @param {Element[]} elements */
function rarestClass(elements) {
  const names = elements.flatMap((element) => [...element.classList]).filter((name) => meaningfulWords(name));
  const uses = names.map((name) => document.getElementsByClassName(name).length);
  return meaningfulWords(names[uses.indexOf(Math.min(...uses))]);
}

/** @param {string} text */
function wordsOrNothing(text) {
  return hasWords(text) ? squeeze(withoutGlyphs(text)) : "";
}

/** The label beside a field that has only its placeholder for a name, as the markup fails to tie the two.
 * @param {Element} field @param {string} name */
export function untiedLabel(field, name) {
  return name === squeeze(placeholderOf(field)) ? nearbyLabel(field, (node) => node instanceof HTMLLabelElement && !node.control) : "";
}

/** The short text just before a field, or just after a checkbox. @param {Element} field @param {(node: Node) => boolean} [qualifies] */
export function nearbyLabel(field, qualifies = () => true) {
  /** @type {("previousSibling" | "nextSibling")[]} */
  const sides = field.matches("[type=checkbox], [type=radio]") ? ["nextSibling", "previousSibling"] : ["previousSibling"];
  /** @type {Element | null} */
  let from = field;
  for (let level = 0; from && level < 4; level++, from = parentOrHost(from)) {
    for (const side of sides) {
      for (let node = from[side], steps = 0; node && steps < 4; node = node[side], steps++) {
        if ((node instanceof Element && !isRendered(node)) || isGutter(node)) continue;
        if (side === "previousSibling" && isHelpLink(node)) continue;
        if (node instanceof Element && (node.matches(ENDS_A_LABEL) || node.querySelector(ENDS_A_LABEL))) break;
        const text = node instanceof Element ? textBesideIcon(node) : node instanceof Text ? node.data : "";
        if (hasWords(text)) return qualifies(node) && squeeze(text).length <= 2 * GUESS_LIMIT ? wordsOrNothing(text) : "";
      }
    }
    // Text beyond another field's box is not this one's label.
    if (holdsSeveralFields(parentOrHost(from) ?? from)) break;
  }
  return "";
}

/** An icon font draws a word, such as "search", as a picture. @param {Element} element */
function textBesideIcon(element) {
  const icon = withFirstDescendants(element).find((each) => /^[^,]*(icon|symbols|awesome)/i.test(styleOf(each).fontFamily));
  return icon === element ? "" : textOf(element, 200, icon && [icon.localName, ...icon.classList].map(CSS.escape).join("."));
}

const holdsSeveralFields = untilChanged((/** @type {Element} */ box) => box.querySelectorAll("input:not([type=hidden]), select, textarea").length > 1);

/** Whether a node is a link that stands between a label and the field that it should have been tied to. @param {Node} node */
function isHelpLink(node) {
  return node instanceof HTMLAnchorElement && node.previousElementSibling instanceof HTMLLabelElement && !node.previousElementSibling.control;
}

/** @param {Element} element */
export function iconName(element) {
  const source = element.localName === "use" ? element.getAttribute("href") ?? element.getAttribute("xlink:href") : element.getAttribute("src");
  const file = source?.startsWith("data:") ? "" : source?.split(/[/#]/).pop()?.replace(/\..*/, "");
  const iconClasses = [...element.classList].filter((name) => /(^|-)(fa|bi|mdi|icon|glyphicon|octicon|lucide)-/.test(name));
  const candidates = [element.getAttribute("data-icon"), element.getAttribute("data-testid"), file, ...iconClasses];
  return firstOf(candidates, (token) => meaningfulWords(token));
}

/** The words of an id or class, unless a build tool made it up. @param {string | null | undefined} token @param {number} [shortest] word */
export function meaningfulWords(token, shortest = 3) {
  if (!token || LAYOUT_CLASS.test(token) || /[:«»]|^(css|sc|tw|jss|ng)-|[a-z]\d+[a-z]|\d{3}/i.test(token)) return "";
  const words = token.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase().split(/[^\p{L}]+/u);
  const kept = words.filter((word) => word.length >= shortest && !EMPTY_WORDS.has(word));
  return kept.some((word) => word.length > 2) ? kept.join(" ") : "";
}
