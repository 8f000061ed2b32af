// How an element marks the text inside it: as a link, a heading, code or a list item.

import { destinationOf } from "../dom/roles.js";
/** @import { BlockShape, Marks } from "./prose.js" */

/** @param {Element} element @param {string} tag @returns {Marks | undefined} */
export function marksOf(element, tag) {
  switch (tag) {
    case "a": return { href: addressOf(element) };
    case "code": case "kbd": case "samp": return { code: true };
    case "b": case "strong": return { bold: true };
    case "i": case "em": return { italic: true };
    default: return undefined;
  }
}

/** Where a link leads, in full. @param {Element} link */
export function addressOf(link) {
  const url = link instanceof HTMLAnchorElement && destinationOf(link) ? link.href : "";
  return url && !/^(javascript|data|vbscript):/.test(url) ? url : undefined;
}

/** @param {Element} element @param {string} tag @param {BlockShape} around @returns {BlockShape | undefined} */
export function shapeOf(element, tag, around) {
  if (/^h[1-6]$/.test(tag) || element.getAttribute("role") === "heading") {
    return { kind: "heading", level: Number(element.ariaLevel) || Number(tag[1]) || 2 };
  }
  switch (tag) {
    case "pre": return { kind: "code", language: languageOf(element) };
    case "dt": case "summary": return { kind: "term" };
    case "li": return { indent: (around.indent ?? 0) + 1 };
    case "blockquote": return { quote: (around.quote ?? 0) + 1 };
    default: return undefined;
  }
}

/** Highlighters name the language in a class, on the block, inside it or just around it. @param {Element} pre */
function languageOf(pre) {
  const classes = [pre.firstElementChild, pre, pre.parentElement, pre.parentElement?.parentElement].map((each) => each?.getAttribute("class")).join(" ");
  return /\b(?:language|lang|highlight)-(?:source-)?([\w+#]+)/.exec(classes)?.[1];
}

/** Each numbered list's last item, so that a long list is counted once. @type {WeakMap<Element, {item: WeakRef<Element>, number: number}>} */
const lastNumbered = new WeakMap();

/** @param {Element} item */
export function markerOf(item) {
  const list = item.parentElement;
  if (!(list instanceof HTMLOListElement)) return "-";
  const last = lastNumbered.get(list);
  const step = list.reversed ? -1 : 1;
  const first = list.reversed && !list.hasAttribute("start") ? list.childElementCount : list.start;
  const counted = last && last.item.deref() === item.previousElementSibling ? last.number + step : first + step * [...list.children].indexOf(item);
  const number = /** @type {HTMLLIElement} */ (item).value || counted;
  lastNumbered.set(list, { item: new WeakRef(item), number });
  return `${number}.`;
}
