// Reads the values in rows: by the fields that were asked for, by a table's columns, or piece by piece.

import { OpError } from "../base/errors.js";
import { firstOf, hasWords, squeeze } from "../base/strings.js";
import { LIBRARY } from "../dom/adapters.js";
import { styleOf } from "../dom/boxes.js";
import { childElements } from "../dom/descendants.js";
import { absenceInside, isInline, isRendered, UNSEEN } from "../dom/presence.js";
import { isSecret, masksText } from "../dom/secrets.js";
import { seenText } from "../dom/seen-text.js";
import { valueOf } from "../dom/sent-value.js";
import { isTable, TABLE_ROW } from "../dom/tables.js";
import { readLine } from "../dom/text.js";
import { closestDrawn, drawnChildren } from "../dom/tree.js";
import { NEVER_DRAWN } from "../dom/walk.js";
import { search } from "../locate/locate.js";
import { addressOf } from "./marks.js";
import { grids, isDataTable } from "./tables.js";
/** @import { TableModel } from "../grid/model.js" */
/** @import { TableRow } from "../grid/rows.js" */

/** @typedef {{tag: string, classes: string[], around: string[], label?: string, text: string, href?: string, fragment?: boolean}} Piece */

/**
 * Each field was searched for once in the whole document; its matches are dealt out to the rows that hold them.
 * @param {Element[][]} rows each in its pieces @param {go.extract.Field[]} fields @param {(Element[] | undefined)[]} found
 */
export function fieldValues(rows, fields, found) {
  const rowSet = new Set(rows.flat());
  const { cellText: textOfCell } = grids();
  const byRow = found.map((elements) => elements && Map.groupBy(elements, (element) => closestDrawn(element, (box) => rowSet.has(box))));
  return rows.map((pieces) => fields.map(({ relative, attribute }, index) => {
    const candidates = pieces.flatMap((piece) => (byRow[index] ? (byRow[index].get(piece) ?? []) : relativeMatches(piece, relative)));
    const inner = candidates.length > 1 ? candidates.filter((each) => !pieces.includes(each)) : candidates;
    const element = inner.find(isRendered) ?? (attribute ? inner[0] : undefined);
    if (!element) return null;
    return attribute ? attributeValue(element, attribute) : textOfCell(element);
  }));
}

/** @param {Element} row @param {string} [selector] XPath, or CSS from the row on; none for the row itself */
function relativeMatches(row, selector) {
  if (!selector) return [row];
  if (selector.startsWith("xpath=")) return search({ engine: "xpath", number: 0, value: selector.slice("xpath=".length) }, [row]);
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

/** @typedef {{model: TableModel, row: TableRow, columns: number[]}} RowInTable */

/**
 * The tables that some rows are in. The rows come back in their drawn order, without heads, and with one piece for each.
 * @param {Element[]} rows @param {Element} [holder] that is being scanned, and may have no such rows at the moment
 * @param {number} [most] as for the model of a table
 */
export function tablesOf(rows, holder, most) {
  const around = rows.map((row) => row.matches(TABLE_ROW) && closestDrawn(row, isTable));
  const models = [...new Set([holder, ...around])].flatMap((table) => (table && isDataTable(table) ? grids().modelOf(table, most) : []));
  const given = new Set(rows);
  /** @type {Map<Element, RowInTable>} */
  const rowsByElement = new Map();
  for (const model of models) {
    const columns = model.names.flatMap((_, x) => (grids().isMargin(model, x) ? [] : x));
    for (const row of model.body) if (row.pieces.some((piece) => given.has(piece))) rowsByElement.set(row.element, { model, row, columns });
  }
  const tables = new Set(models.map(({ table }) => table));
  return { models, rowsByElement, rows: [...rowsByElement.keys(), ...rows.filter((_, i) => !tables.has(/** @type {Element} */ (around[i])))] };
}

/** @param {RowInTable | undefined} place */
export function tableValues(place) {
  if (!place) return undefined;
  const { model, row, columns } = place;
  const texts = grids().rowTexts(model, row);
  return { names: columns.map((x) => model.names[x]), values: columns.filter((x) => x < texts.length).map((x) => texts[x] ?? "") };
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
    const children = childElements(element);
    // A title may have a link on each of its words.
    const isOneLink = children.length > 1 && children.every((child) => !child.firstElementChild && styleOf(child).display === "inline" &&
      child.className === children[0].className && addressOf(child) && addressOf(child) === addressOf(children[0]));
    link ??= addressOf(isOneLink ? children[0] : element);
    const label = firstOf(["itemprop", "data-field", "data-label"], (name) => element.getAttribute(name) ?? "") || undefined;
    const piece = { tag: heading ?? element.localName, classes, around, label, href: link };
    if (element instanceof HTMLImageElement) {
      if (!element.src.startsWith("data:")) pieces.push({ ...piece, tag: "img", text: element.src, href: undefined });
      return;
    }
    const own = squeeze(drawnChildren(element).map((child) => (child instanceof Text ? child.data : " ")).join(""));
    const sentence = hasWords(own) && (heading || link || element.localName === "p" || children.every((child) => child.matches("b, i, em, strong, code, mark, sup, sub, br, svg")));
    if (sentence || isOneLink || !children.length || element.matches(`time, select, dt, pre, ${LIBRARY.time}`)) {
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
