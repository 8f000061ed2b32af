// Finds the controls that turn a calendar's pages.

import { NEXT_MONTH_WORDS, PREVIOUS_MONTH_WORDS, YEAR_WORDS } from "../base/lexicon.js";
import { hasPhrase } from "../base/phrases.js";
import { clip, hasWords, squeeze } from "../base/strings.js";
import { styleOf } from "../dom/boxes.js";
import { drawnWithin } from "../dom/descendants.js";
import { isVisible } from "../dom/presence.js";
import { CONTROL_SELECTOR, roleOf } from "../dom/roles.js";
import { textOf } from "../dom/text.js";
import { holds } from "../dom/tree.js";

/** How far beside or below its days a calendar has its buttons, in pixels. */
const REACH = 80;
// Right-to-left text mirrors the first kind by itself.
const [MIRRORED_BACK, MIRRORED_ON, LEFT, RIGHT] = [/[‹«<❮]/, /[›»>❯]/, /[←◀◄]/, /[→▶►]/];

/**
 * Those that turn one way, by a month and by a year.
 * @param {Element[]} boxes those around the days, from the smallest outwards @param {Element[]} days @param {number} way 1 or -1
 * @returns {{month?: Element, year?: Element}}
 */
export function pageTurners(boxes, days, way) {
  const rects = days.map((day) => day.getBoundingClientRect());
  const [top, bottom] = [Math.min(...rects.map((rect) => rect.top)), Math.max(...rects.map((rect) => rect.bottom))];
  const [left, right] = [Math.min(...rects.map((rect) => rect.left)), Math.max(...rects.map((rect) => rect.right))];
  /** The "Next" of the form around a calendar is not its own, and may send something. @param {Element} each */
  const mayTurn = (each) => {
    const text = each.textContent ?? "";
    if (/\p{Nd}/u.test(text) || each.matches("input, select, option, [aria-haspopup], [aria-expanded], [type=submit]") || !isVisible(each)) return false;
    const rect = each.getBoundingClientRect();
    const isNear = rect.right > left - 3 * REACH && rect.left < right + 3 * REACH && rect.bottom > top - 2 * REACH && rect.top < bottom + REACH;
    return isNear && (rect.top < top || !hasWords(text));
  };
  for (const box of boxes) {
    const near = [...drawnWithin(box)].filter(mayTurn);
    const all = near.filter((each) => wayOf(each) !== 0);
    const buttons = all.filter((each) => each.matches(CONTROL_SELECTOR));
    const marked = buttons.length ? buttons : all.filter((each) => !all.some((inner) => inner !== each && holds(each, inner)));
    const found = marked.length ? marked.filter((each) => wayOf(each) === way) : mirroredButtons(near, top, way);
    if (!marked.length && !found.length) continue;
    // Of two, the outer one goes further.
    const year = found.length > 1 ? (found.find(turnsYear) ?? found.at(way > 0 ? -1 : 0)) : undefined;
    return { month: found.find((each) => each !== year), year };
  }
  return {};
}

/** @param {Element} element */
function nameOfTurner(element) {
  return element.ariaLabel ?? element.getAttribute("title") ?? clip(squeeze(element.textContent), 40);
}

/** 1 for onwards, -1 for back, or 0. @param {Element} element */
function wayOf(element) {
  const markup = ["class", "id", "rel", "slot"].map((name) => element.getAttribute(name)).join(" ").replace(/(?<=[a-z])(?=[A-Z])/g, " ");
  const glyph = squeeze(element.textContent);
  const [back, on] = styleOf(element).direction === "rtl" ? [RIGHT, LEFT] : [LEFT, RIGHT];
  /** @param {boolean} goesOn @param {boolean} goesBack */
  const way = (goesOn, goesBack) => Number(goesOn) - Number(goesBack);
  /** @param {string} words */
  const byWords = (words) => way(hasPhrase(words, NEXT_MONTH_WORDS), hasPhrase(words, PREVIOUS_MONTH_WORDS));
  return byWords(nameOfTurner(element)) || byWords(markup) ||
    (hasWords(glyph) ? 0 : way(MIRRORED_ON.test(glyph) || on.test(glyph), MIRRORED_BACK.test(glyph) || back.test(glyph)));
}

/** @param {Element} turner */
function turnsYear(turner) {
  return hasPhrase(nameOfTurner(turner), YEAR_WORDS) || /year/i.test(turner.getAttribute("class") ?? "") || /[«»]|<<|>>/.test(turner.textContent ?? "");
}

/** Where nothing says which way they go: two or four icon buttons of one size, in a line above the days.
 * @param {Element[]} near @param {number} top @param {number} way */
function mirroredButtons(near, top, way) {
  const icons = near.filter((each) => roleOf(each) === "button" && !hasWords(textOf(each)) && each.getBoundingClientRect().bottom <= top);
  const [first, ...rest] = icons.map((icon) => icon.getBoundingClientRect());
  const areAlike = rest.every((rect) => Math.abs(rect.top - first.top) < 2 && Math.abs(rect.width - first.width) < 2);
  if (!areAlike || (icons.length !== 2 && icons.length !== 4)) return [];
  return way > 0 ? icons.slice(icons.length / 2) : icons.slice(0, icons.length / 2);
}
