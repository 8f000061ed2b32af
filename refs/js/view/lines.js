// Lines: the unit that a view shows, compares and counts.

import { clip, squeeze, withoutGlyphs } from "../base/strings.js";
import { describe, NAME_LIMIT } from "../dom/describe.js";
import { Lettering, withStruck } from "../dom/lettering.js";
import { nameOf } from "../dom/names.js";
import { informalRoles } from "../dom/roles.js";
import { holds } from "../dom/tree.js";
import { landmarkByName } from "../model/landmarks.js";

/** @typedef {{element: Element, control: Control}} Item */

/**
 * @typedef {object} Line
 * @property {Element} node where it is on the page
 * @property {number} depth
 * @property {(string | Item)[]} parts
 * @property {string} [kind] "heading", "row", "frame", a live region's role, or the role of the group that it opens
 * @property {number} [level] a heading's
 * @property {boolean} [opens] whether the deeper lines that follow belong to it
 * @property {boolean} [whole] whether it is a list item or row of its own, not to be joined with others
 * @property {(string | Item)[]} [brief] what a bounded view shows in place of the parts. With none, it leaves the line out
 * @property {Partial<go.view.GridLine>} [grid] what Go says of a data grid's line
 * @property {boolean} [logged] whether it is a line of a log, which is neither reworded nor given anew
 * @property {string} [key] what it says, for comparing
 * @property {boolean} [fleeting] whether it came as news, like a toast, and may come again
 * @property {boolean} [expired] whether it had gone before the action began
 * @property {number} [shown] the number of the view that first showed it
 */

/** Where the writer stood, to look back at what an element added. @typedef {{lines: number, line?: Line, parts: number}} Mark */

export const LIVE_ROLES = new Set(["alert", "status"]);
const GROUP_WORDS = new Map(Object.entries({
  banner: "header", navigation: "nav", contentinfo: "footer", complementary: "aside", dialog: "dialog",
  alertdialog: "dialog", menu: "menu", listbox: "listbox", tree: "tree", tablist: "tabs",
}));
const GROUPS_IF_NAMED = new Set(["group", "radiogroup", "table", "grid", "treegrid", "form", "toolbar"]);
const ROW_TEXT_LIMIT = 400;
const ITEMS_PER_LINE = 24;

/** @template {object} Part @param {{parts: (string | Part)[]}} line */
export function itemsOf(line) {
  return /** @type {Part[]} */ (line.parts.filter((part) => typeof part !== "string"));
}

/** @param {{parts: (string | object)[]}} line */
export function textsOf(line) {
  return line.parts.filter((part) => typeof part === "string");
}

export class LineWriter {
  /** @type {Line[]} */
  lines = [];
  /** @type {Line | undefined} */
  open;
  /** Whether the next text must start a part of its own, because a mark was set. */
  #sealed = false;
  #lettering = new Lettering();

  /**
   * @param {string} data @param {Element} node @param {number} depth
   * @param {Node} [drawn] the text's node, if its lettering counts @param {boolean} [struck]
   */
  text(data, node, depth, drawn, struck) {
    if (!this.open && !data.trim()) return;
    const text = this.#lettering.next(data, drawn);
    const { parts } = (this.open ??= { node, depth, parts: [] });
    const before = !this.#sealed && typeof parts.at(-1) === "string" ? /** @type {string} */ (parts.pop()) : "";
    parts.push(struck ? withStruck(before, text) : before + text);
    this.#sealed = false;
  }

  gap() {
    if (this.open) this.text(" ", this.open.node, this.open.depth);
  }

  /** @param {Item} item @param {Element} node where it is drawn @param {number} depth */
  item(item, node, depth) {
    if (this.open && this.open.parts.length >= 2 * ITEMS_PER_LINE) this.endLine();
    (this.open ??= { node, depth, parts: [] }).parts.push(item);
    this.#lettering.next("");
  }

  endLine() {
    const line = this.open;
    if (!line) return;
    this.open = undefined;
    this.#lettering.next("");
    line.parts = tidyParts(line.parts, "");
    if (line.parts.length) this.lines.push(line);
  }

  /** @returns {Mark} */
  mark() {
    this.#sealed = true;
    return { lines: this.lines.length, line: this.open, parts: this.open?.parts.length ?? 0 };
  }

  /** Whether all that was added since a mark lies in the line that is still open. @param {Mark} mark */
  isInline(mark) {
    return this.lines.length === mark.lines && (!mark.line || mark.line === this.open);
  }

  /** @param {Element} owner @param {number} depth */
  frame(owner, depth) {
    this.endLine();
    const name = clip(nameOf(owner, "") || squeeze(owner.getAttribute("name")), NAME_LIMIT);
    this.lines.push({ node: owner, depth, kind: "frame", opens: true, parts: name ? [name] : [] });
  }

  /**
   * Starts a group if the element is one that helps to tell its controls from others.
   * @param {Element} element @param {string} role @param {boolean} scrollable @param {number} depth
   */
  openGroup(element, role, scrollable, depth) {
    let kind = GROUP_WORDS.get(role) ?? landmarkByName(element, role);
    if (!kind && !scrollable && !GROUPS_IF_NAMED.has(role)) return undefined;
    const name = clip(nameOf(element, role), NAME_LIMIT);
    if (!kind && !scrollable && !name) return undefined;
    this.endLine();
    /** @type {Line["parts"]} */
    let parts = name ? [name] : [];
    if (scrollable) {
      informalRoles.set(element, "scrollable");
      parts = [{ element, control: describe(element, role) }];
    } else {
      kind ??= role;
    }
    /** @type {Line} */
    const opener = { node: element, depth, kind, opens: true, parts };
    this.lines.push(opener);
    return { opener, index: this.lines.length - 1 };
  }

  /** @param {{opener: Line, index: number}} group */
  closeGroup({ opener, index }) {
    this.endLine();
    const first = this.lines[index + 1];
    // A legend or caption has been said as the group's name.
    if (first?.parts.length === 1 && first.parts[0] === opener.parts[0] && !first.opens) this.lines.splice(index + 1, 1);
    else if (!first && !itemsOf(opener).length) this.lines.pop();
  }

  /** Marks what a heading or live region added as such. @param {Mark} mark @param {Element} element @param {string} role */
  classify(mark, element, role) {
    if (role !== "heading" && !LIVE_ROLES.has(role)) return;
    if (this.isInline(mark) && (this.open?.parts.length ?? 0) === mark.parts) return;
    this.endLine();
    const level = role === "heading" ? Number(element.getAttribute("aria-level") ?? element.localName[1]) || 2 : undefined;
    const added = this.lines.slice(mark.lines);
    if (added.some((line) => line.opens)) return;
    if (added.length) this.join(mark.lines, " ", { kind: role, level });
  }

  /**
   * Puts the lines of a table row, list item or flex row on one.
   * @param {number} start @param {Element} element @param {string} tag @param {boolean} sideBySide
   */
  gather(start, element, tag, sideBySide) {
    if (this.lines[start].opens && this.lines[start].node === element) start++;
    const count = this.lines.length - start;
    if (count === 0 || count > ITEMS_PER_LINE) return;
    const role = element.getAttribute("role");
    const isTableRow = tag === "tr" || role === "row";
    const isItem = isTableRow || tag === "li" || role === "listitem";
    if (!isItem && (count === 1 || !sideBySide)) return;
    const lines = this.lines.slice(start);
    if (lines.some((line) => line.opens || (line.whole && !isTableRow) || line.kind === "row" || LIVE_ROLES.has(line.kind ?? ""))) return;
    const length = lines.flatMap(textsOf).join("").length;
    const hasHeading = lines.some((line) => line.kind === "heading");
    if (!isTableRow && (length > (isItem ? ROW_TEXT_LIMIT : ROW_TEXT_LIMIT / 3) || (hasHeading && !isItem))) return;
    if (!isItem && lines.flatMap(itemsOf).length > ITEMS_PER_LINE / 2) return;
    if (isTableRow) this.#keepEmptyCells(start, element);
    // A flex box with words of its own is one phrase, not a row of cells.
    const separator = !isItem && lines.some((line) => line.node === element) ? " " : " | ";
    if (count > 1 || isTableRow) this.join(start, separator, { node: element, kind: isTableRow ? "row" : undefined });
    this.lines[start].whole = isItem;
  }

  /** An empty cell still takes a column, or the cells after it would seem to be under the wrong headers.
   * @param {number} start @param {Element} row */
  #keepEmptyCells(start, row) {
    const lines = this.lines.splice(start);
    const { depth } = lines[0];
    for (const cell of row.children) {
      const before = lines.length;
      while (lines.length && holds(cell, lines[0].node)) this.lines.push(/** @type {Line} */ (lines.shift()));
      if (lines.length === before && lines.length && cell.matches("td, th") && cell.checkVisibility()) {
        this.lines.push({ node: cell, depth, parts: [""] });
      }
    }
    this.lines.push(...lines);
  }

  /** @param {number} start @param {string} separator @param {Partial<Line>} traits */
  join(start, separator, traits) {
    const lines = this.lines.splice(start);
    const parts = tidyParts(lines.flatMap((line) => line.parts), separator);
    this.lines.push({ node: lines[0].node, depth: lines[0].depth, parts, ...traits });
  }
}

/**
 * Joins neighbouring texts, and drops those that say nothing or only repeat the name of the control beside them.
 * @param {Line["parts"]} parts @param {string} separator
 */
function tidyParts(parts, separator) {
  if (parts.length === 1 && typeof parts[0] !== "string") return parts;
  const joined = withTextsJoined(parts, separator);
  /** @type {Line["parts"]} */
  const tidy = [];
  joined.forEach((part, i) => {
    if (typeof part !== "string") return void tidy.push(part);
    const text = squeeze(withoutGlyphs(part));
    const repeats = [joined[i - 1], joined[i + 1]].some((item) => typeof item === "object" && isNamed(item, text));
    if (!repeats && (joined.length === 1 ? /[^\p{P}\s|]/u.test(text) : /[\p{L}\p{N}\p{So}]/u.test(text))) tidy.push(text);
    return undefined;
  });
  return tidy;
}

/** @param {Line["parts"]} parts @param {string} separator */
export function withTextsJoined(parts, separator) {
  /** @type {Line["parts"]} */
  const joined = [];
  for (const part of parts) {
    if (typeof part === "string" && typeof joined.at(-1) === "string") joined[joined.length - 1] += separator + part;
    else joined.push(part);
  }
  return joined;
}

/** @param {Item} item @param {string} text */
function isNamed({ control }, text) {
  return text === control.name || text === control.guess;
}

/** @param {Control} control */
export function wordsOfControl({ name, guess, value, placeholder }) {
  return [name, guess, value, placeholder].filter(Boolean).join(" ");
}
