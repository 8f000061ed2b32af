// Decides how much of a line to show: which text is needed, and how short it can be.

import { fold, includesText } from "../base/compare.js";
import { clip, squeeze } from "../base/strings.js";
import { frameIdOf } from "../dom/inspection.js";
import { destinationOf, urlOf } from "../dom/roles.js";
import { withRef } from "../model/refs.js";
import { placeOf, ROW_SELECTOR, rowOf } from "../model/rows.js";
import { LIVE_ROLES, textsOf, wordsOfControl } from "./lines.js";
/** @import { Difference } from "./compare.js" */
/** @import { Item, Line } from "./lines.js" */

const SHORT_TEXT = 200;
const PROSE_SHOWN = 100;
const NEWS_SHOWN = 400;
const CONTEXT_SHOWN = 60;

export class LineShaper {
  /** Whether any text was cut short. */
  clipped = false;
  /** @type {Set<string> | undefined} */
  #repeatedNames;
  /** @type {Line | undefined} */
  #previous;
  #request;
  #difference;
  #all;

  /** @param {Line[]} all @param {go.refs.ViewArgs} request @param {Difference} [difference] */
  constructor(all, request, difference) {
    this.#all = all;
    this.#request = request;
    this.#difference = difference;
  }

  /** Whether an item's role and name fail to tell it from another. Links to one place need no telling apart.
   * @param {Item} item */
  #isAmbiguous({ control }) {
    if (!this.#repeatedNames) {
      this.#repeatedNames = new Set();
      /** @type {Map<string, Element>} */
      const firsts = new Map();
      for (const line of this.#all) {
        for (const part of line.parts) {
          if (typeof part === "string") continue;
          const key = nameKey(part.control);
          const first = firsts.get(key);
          if (!first) firsts.set(key, part.element);
          else if (!isSameLink(first, part.element)) this.#repeatedNames.add(key);
        }
      }
    }
    return this.#repeatedNames.has(nameKey(control)) || !(control.name || control.guess);
  }

  /** @param {Line} line */
  #briefOf(line) {
    return this.#request.budget && !this.#request.find ? line.brief : undefined;
  }

  /** @param {Line} line */
  isWanted(line) {
    if (this.#briefOf(line)?.length === 0) return false;
    return !this.#request.interactive || line.opens || line.kind === "heading" || line.parts.some((part) => typeof part !== "string");
  }

  /** @param {Line} line @returns {Line["parts"]} */
  parts(line) {
    const parts = this.#difference?.parts.get(line) ?? this.#briefOf(line) ?? line.parts;
    if (line.opens || line.kind === "heading") return shorten(parts, SHORT_TEXT);
    const length = parts.reduce((sum, part) => sum + (typeof part === "string" ? part.length : 0), 0);
    if (length === 0) return parts;
    if (this.#request.interactive) {
      const items = parts.filter((part) => typeof part !== "string");
      // A control with a name of its own already says which row this is.
      const needsText = items.length > 0 && items.every((item) => this.#isAmbiguous(item));
      return needsText ? shorten(parts, CONTEXT_SHOWN) : items;
    }
    if (this.#request.find) return parts.map((part) => (typeof part === "string" ? passageAbout(part, this.#request.find ?? "") : part));
    const isNews = this.#difference?.marks.get(line) || LIVE_ROLES.has(line.kind ?? "") || line.kind === "row";
    if (length <= (isNews ? NEWS_SHOWN : SHORT_TEXT)) return parts;
    return shorten(parts, isNews ? NEWS_SHOWN : PROSE_SHOWN);
  }

  /** About how many characters a line takes, counting more for those that cost a model more. @param {Line} line */
  cost(line) {
    if (!this.isWanted(line)) return 0;
    let cost = 4 + line.depth + (line.kind?.length ?? 0);
    for (const part of this.parts(line)) {
      if (typeof part === "string") {
        cost += weigh(part) + 4;
      } else {
        const { control, element } = part;
        const extras = [control.states, control.options, this.#request.urls && urlOf(element)].flat().filter(Boolean).join(", ");
        cost += 12 + control.role.length + weigh(wordsOfControl(control) + extras);
        if (line.parts.length === 1 && this.#isAmbiguous(part)) cost += CONTEXT_SHOWN / 2;
      }
    }
    return cost;
  }

  /** The line as Go gets it, with refs. @param {Line} line */
  present(line) {
    if (!this.isWanted(line)) return undefined;
    const parts = this.parts(line);
    this.clipped ||= !this.#request.interactive && parts.some((part) => typeof part === "string" && !line.parts.includes(part) && !line.brief?.includes(part));
    const bare = !line.opens && parts.every((part) => typeof part !== "string" && this.#isAmbiguous(part));
    const context = bare && parts.length ? this.#contextOf(/** @type {Item} */ (parts[0]), line) : undefined;
    const shown = parts.map((part, i) => {
      if (typeof part === "string") return { text: part.replace(/ ?\x85 ?/g, "\n").trim() };
      const { element, control } = part;
      const url = this.#request.urls ? urlOf(element) : undefined;
      // A map calls all its markers "Marker", and has their places as tooltips.
      const title = element.hasAttribute("title") && this.#isAmbiguous(part) && !urlOf(element) && squeeze(element.getAttribute("title"));
      const guess = control.guess ?? (title && !includesText(control.name, title) ? clip(title, CONTEXT_SHOWN) : undefined);
      return { ...withRef(element, control), guess, url, day: dayOf(part), context: i === 0 ? context : undefined };
    });
    this.#previous = line;
    const { depth, kind, level, opens, grid } = line;
    const frame = kind === "frame" ? frameIdOf(line.node) : undefined;
    return { depth, kind, level, opens, grid, frame, mark: this.#difference?.marks.get(line), parts: shown };
  }

  /** The text that tells a control from its like, unless the line above has just said it. @param {Item} item @param {Line} line */
  #contextOf({ element, control }, line) {
    // The words of a list inside its item say nothing about it.
    const text = textsOf(line)[0] ?? (urlOf(element) && placeOf(element).nearest?.querySelector(ROW_SELECTOR) ? undefined : rowOf(element)?.key);
    if (!text || text === control.guess || text === control.name) return undefined;
    const above = this.#previous && this.parts(this.#previous);
    const said = above?.some((part) => (typeof part === "string" ? part : part.control.name).includes(text));
    return said ? undefined : clip(text, CONTEXT_SHOWN);
  }
}

/** @param {Control} control */
function nameKey(control) {
  return `${control.role} ${control.name || control.guess}`;
}

/** @param {Element} one @param {Element} other */
function isSameLink(one, other) {
  return destinationOf(one) !== undefined && urlOf(one) === urlOf(other);
}

/** The number in a calendar's cell, whose name spells out the whole date. @param {Item} item */
function dayOf({ element, control }) {
  if (control.name.length < 10 || !/\d{4}/.test(control.name)) return undefined;
  const drawn = squeeze(element.textContent);
  return /^\d\d?$/.test(drawn) && control.name.includes(drawn) ? drawn : undefined;
}

/** Keeps every control, and the first characters of the text. @template {object} Part @param {(string | Part)[]} parts @param {number} limit */
export function shorten(parts, limit) {
  let left = limit;
  return parts.flatMap((part) => {
    if (typeof part !== "string") return /** @type {string | Part} */ (part);
    const room = left;
    left -= part.length;
    return room > 0 ? clip(part, Math.max(room, 12)) : [];
  });
}

/** @param {string} text @param {string} sought */
export function passageAbout(text, sought) {
  const at = fold(text).indexOf(fold(sought));
  const start = at > PROSE_SHOWN ? text.lastIndexOf(" ", at - CONTEXT_SHOWN) + 1 : 0;
  return (start ? "…" : "") + clip(text.slice(start), at < 0 ? CONTEXT_SHOWN : SHORT_TEXT);
}

/** Characters, where those that make a token each count as several. @param {string} text */
function weigh(text) {
  let weight = 0;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    const isPlain = code === 32 || (code >= 97 && code <= 122);
    weight += isPlain ? 1 : code > 0x2ff ? 4 : 2;
  }
  return weight;
}
