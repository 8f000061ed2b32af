// Reads which month a calendar widget shows, and finds the way from there to a day.

import { defineOp } from "../base/ops.js";
import { clip, squeeze } from "../base/strings.js";
import { isMarkedAs, looksDisabled } from "../dom/hints.js";
import { isVisible } from "../dom/presence.js";
import { CONTROL_SELECTOR } from "../dom/roles.js";
import { textOf } from "../dom/text.js";
import { closestDrawn, drawnParent, drawnWithin, holds } from "../dom/tree.js";
import { shownValue } from "../dom/values.js";
import { withRef } from "../model/refs.js";
import { calendarGrids } from "./find.js";
import { fieldNow } from "./held.js";
import { floatingBox, textsWithin, wasShownBeforeOpening } from "./options.js";

const DATE_ATTRIBUTES = ["data-date", "data-day", "datetime", "aria-label", "title"];

/** The month that a text names, counted from year 0, in the page's language or in English. @param {string} text */
function monthIn(text) {
  const iso = /\b(\d{4})-(\d\d)\b/.exec(text);
  if (iso) return Number(iso[1]) * 12 + Number(iso[2]) - 1;
  const year = /(?<!\d)[12]\d{3}(?!\d)/.exec(text);
  if (!year) return undefined;
  const words = text.toLowerCase().match(/\d\d?[月월]|[\p{L}\p{M}]+/gu) ?? [];
  for (const names of monthNames()) {
    const month = words.map((word) => names.indexOf(word)).find((index) => index >= 0);
    if (month !== undefined) return Number(year[0]) * 12 + month;
  }
  return undefined;
}

/** Long names come first, as a short one may also be a weekday's. @returns {Generator<string[]>} */
function* monthNames() {
  const stated = /^[a-z]{2,3}\b/i.exec(document.documentElement.lang)?.[0] ?? "en";
  for (const month of /** @type {const} */ (["long", "short"])) {
    for (const language of [stated, "en", navigator.language]) {
      const { format } = new Intl.DateTimeFormat(language, { month, calendar: "gregory" });
      yield Array.from({ length: 12 }, (_, index) => format(new Date(2001, index, 15)).toLowerCase().replace(/\.$/, "").replace(/^[一二三四五六七八九十]+月/, `${index + 1}月`));
    }
  }
}

/** The boxes around a month's days, from the smallest outwards. @param {Element[]} days */
function boxesAround(days) {
  const boxes = [];
  for (let box = closestDrawn(days[0], (each) => holds(each, days[27])); box && boxes.length < 8; box = drawnParent(box)) boxes.push(box);
  return boxes;
}

/** @param {Element[]} days */
function monthOf(days) {
  const cell = [days[14], drawnParent(days[14])];
  const stated = cell.flatMap((each) => DATE_ATTRIBUTES.map((name) => each?.getAttribute(name) ?? "")).map(monthIn).find(Boolean);
  if (stated) return stated;
  for (const box of boxesAround(days)) {
    const fields = [...box.querySelectorAll("select, input")].filter(isVisible).map((field) => shownValue(field, "textbox"));
    const month = monthIn([box.ariaLabel, ...fields, ...textsWithin(box).map((text) => textOf(text))].join(" "));
    if (month) return month;
  }
  return undefined;
}

/** The controls that turn a calendar's pages. @param {Element[]} days @param {RegExp} direction */
function pageTurners(days, direction) {
  /** @param {Element} each */
  const words = (each) => `${each.ariaLabel} ${each.getAttribute("title")} ${each.getAttribute("class")} ${each.getAttribute("id")} ${clip(squeeze(each.textContent), 20)}`;
  for (const box of boxesAround(days).slice(1)) {
    const all = [...drawnWithin(box)].filter((each) => direction.test(words(each)) && !/\d/.test(each.textContent ?? "") && isVisible(each));
    const buttons = all.filter((each) => each.matches(CONTROL_SELECTOR));
    const found = buttons.length ? buttons : all.filter((each) => !all.some((inner) => inner !== each && holds(each, inner)));
    if (!found.length) continue;
    const year = found.length > 1 ? found.find((each) => /year|super|[«»]|<<|>>/i.test(words(each))) : undefined;
    return { month: found.find((each) => each !== year), year };
  }
  return {};
}

/** The months that a field has brought up. A calendar that stands in the page may only have been redrawn. @param {Element} field */
function openedGrids(field) {
  const all = calendarGrids(document.body);
  const floating = all.filter(([first]) => floatingBox(first, field));
  const fresh = all.filter(([first]) => !wasShownBeforeOpening(first));
  return [fresh.filter((grid) => floating.includes(grid)), fresh].find((grids) => grids.length) ?? floating;
}

// Says which months a field's calendar shows, and either the wanted day's cell or the ways towards it.
defineOp("forms.calendar", ({ ref, month, day }) => {
  const field = fieldNow(ref);
  if (!field?.isConnected) return {};
  const inline = calendarGrids(field);
  const grids = inline.length ? inline : openedGrids(field);
  const months = grids.map(monthOf);
  const [shown] = months;
  if (!shown) return {};
  const cell = grids[months.lastIndexOf(month)]?.[day - 1];
  if (cell) {
    const marked = [cell, drawnParent(cell)];
    const chosen = marked.some((each) => each?.matches("[aria-selected=true], [aria-pressed=true]") || isMarkedAs(each, "chosen"));
    return { shown: month, cell: withRef(cell), disabled: marked.some(looksDisabled), chosen };
  }
  const turners = pageTurners(grids[0], month > shown ? /next|forward|[›»>→▶❯]/i : /prev|\bback\b|[‹«<←◀❮]/i);
  const year = String(Math.floor(shown / 12));
  const yearField = boxesAround(grids[0]).filter((box) => box === field || !holds(box, field))
    .flatMap((box) => [...box.querySelectorAll("select, input")]).find((each) => isVisible(each) && shownValue(each, "textbox") === year);
  /** @param {Element | undefined} control */
  const usable = (control) => (control && !looksDisabled(control) ? withRef(control) : undefined);
  return { shown, byMonth: usable(turners.month), byYear: usable(turners.year), yearField: usable(yearField) };
});
