// Reads the values in rows: by the fields that were asked for, by a table's columns, or piece by piece.

import { OpError } from "../base/errors.js";
import { firstOf, hasWords, squeeze } from "../base/strings.js";
import { LIBRARY } from "../dom/adapters.js";
import { styleOf } from "../dom/boxes.js";
import { absenceInside, isInline, isRendered, UNSEEN } from "../dom/presence.js";
import { isSecret, masksText } from "../dom/secrets.js";
import { seenText } from "../dom/seen-text.js";
import { PICTURE_SELECTOR, pictureText, readLine } from "../dom/text.js";
import { childElements, closestDrawn, drawnChildren } from "../dom/tree.js";
import { valueOf } from "../dom/values.js";
import { NEVER_DRAWN } from "../dom/walk.js";
import { byXPath } from "../locate/css.js";
import { addressOf } from "./marks.js";
import { GRID_SELECTOR, isDataTable, partsOf, splitTable } from "./tables.js";

/** @typedef {{tag: string, classes: string[], around: string[], label?: string, text: string, href?: string, fragment?: boolean}} Piece */

/**
 * Each field was searched for once in the whole document; its matches are dealt out to the rows that hold them.
 * @param {Element[]} rows @param {go.extract.Field[]} fields @param {(Element[] | undefined)[]} found
 */
export function fieldValues(rows, fields, found) {
  const rowSet = new Set(rows);
  const byRow = found.map((elements) => elements && Map.groupBy(elements, (element) => closestDrawn(element, (box) => rowSet.has(box))));
  return rows.map((row) => fields.map(({ relative, attribute }, index) => {
    const candidates = byRow[index] ? (byRow[index].get(row) ?? []) : relativeMatches(row, relative);
    const inner = candidates.length > 1 ? candidates.filter((each) => each !== row) : candidates;
    const element = inner.find(isRendered) ?? (attribute ? inner[0] : undefined);
    if (!element) return null;
    return attribute ? attributeValue(element, attribute) : cellText(element);
  }));
}

/** @param {Element} row @param {string} [selector] XPath, or CSS from the row on; none for the row itself */
function relativeMatches(row, selector) {
  if (!selector) return [row];
  if (selector.startsWith("xpath=")) return byXPath(selector.slice("xpath=".length), row);
  if (!CSS.supports(`selector(:is(${selector}))`)) throw new OpError("bad_target", `${JSON.stringify(selector)} is not valid CSS`, { lasting: true });
  return [...row.querySelectorAll(selector)];
}

/** @param {Element} element @param {string} name */
function attributeValue(element, name) {
  if (name.toLowerCase() === "value" && element.matches("input, select, textarea")) {
    return isSecret(element) || masksText(styleOf(element)) ? null : (valueOf(element) ?? null);
  }
  const value = element.getAttribute(name);
  return value && /^(href|src|action|poster|data-src)$/.test(name) ? (URL.parse(value, document.baseURI)?.href ?? value) : value;
}

/** An element's text or, where it has none, what its picture or checkbox says. @param {Element} element */
function cellText(element) {
  const text = seenText(element);
  const stand = text ? null : [element, ...element.querySelectorAll("*")].find((each) => each.matches(`${PICTURE_SELECTOR}, [type=checkbox]`));
  if (!stand || !isRendered(stand)) return text;
  return stand instanceof HTMLInputElement ? String(stand.checked) : pictureText(stand);
}

/** The names and values of those rows that are a table's. @param {Element[]} rows */
export function tableCells(rows) {
  /** @type {Map<Element, {names?: string[], values?: string[]}>} */
  const cells = new Map();
  const tables = new Set(rows.map((row) => row.matches("tr, [role=row]") && closestDrawn(row, (box) => box.matches(GRID_SELECTOR))));
  for (const table of tables) {
    if (!table || !isDataTable(table)) continue;
    const { names, body } = splitTable(table);
    for (const row of partsOf(table, "tr, [role=row]")) cells.set(row, {}); // a head is no row of data
    for (const row of body) {
      // A cell across the whole table titles a section: it is said once.
      const banner = row.cells.length === names.length && new Set(row.cells).size === 1;
      cells.set(row.element, { names, values: Array.from(row.cells, (cell, x) => (!cell || (banner && x > 0) ? "" : cellText(cell))) });
    }
  }
  return cells;
}

/** A row's separate texts, links and pictures, with what the markup calls each. @param {Element} row */
export function piecesOf(row) {
  /** @type {Piece[]} */
  const pieces = [];
  /** @param {Element} element @param {string[]} around @param {string} [heading] @param {string} [link] */
  const visit = (element, around, heading, link) => {
    const style = styleOf(element);
    const skipped = NEVER_DRAWN.has(element.localName) || element.matches("svg, button, [role=button]") || !isRendered(element);
    if (element !== row && (skipped || absenceInside(element, style, isInline(style.display), 0, UNSEEN))) return;
    const classes = element === row ? [] : [...element.classList];
    heading ??= /^h[1-6]$/.test(element.localName) ? "heading" : undefined;
    link ??= addressOf(element);
    const label = firstOf(["itemprop", "data-field", "data-label"], (name) => element.getAttribute(name) ?? "") || undefined;
    const piece = { tag: heading ?? element.localName, classes, around, label, href: link };
    if (element instanceof HTMLImageElement) {
      if (!element.src.startsWith("data:")) pieces.push({ ...piece, tag: "img", text: element.src, href: undefined });
      return;
    }
    const children = childElements(element);
    const own = squeeze(drawnChildren(element).map((child) => (child instanceof Text ? child.data : " ")).join(""));
    const sentence = hasWords(own) && (heading || link || element.localName === "p" || children.every((child) => child.matches("b, i, em, strong, code, mark, sup, sub, br, svg")));
    if (sentence || !children.length || element.matches(`time, select, dt, pre, ${LIBRARY.time}`)) {
      const text = seenText(element);
      if (/[^\p{P}\s|]/u.test(text)) pieces.push({ ...piece, text });
      return;
    }
    const fragment = hasWords(own) && readLine(element, { heeds: UNSEEN, except: "*" });
    if (fragment) pieces.push({ ...piece, text: fragment, fragment: true });
    for (const child of children) visit(child, classes.length ? classes : around, heading, link);
  };
  visit(row, []);
  return pieces;
}
