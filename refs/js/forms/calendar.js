// Reads which month a calendar widget shows, and finds the way from there to a day.

import { normalize } from "../base/compare.js";
import { defineOp } from "../base/ops.js";
import { drawnWithin } from "../dom/descendants.js";
import { isMarkedAs, looksDisabled } from "../dom/hints.js";
import { isVisible } from "../dom/presence.js";
import { queryAll } from "../dom/queries.js";
import { roleOf } from "../dom/roles.js";
import { isSecret } from "../dom/secrets.js";
import { textOf } from "../dom/text.js";
import { closestDrawn, drawnParent, holds, siblingsOn } from "../dom/tree.js";
import { shownValue } from "../dom/values.js";
import { dateSegments, kindOf } from "../model/fields.js";
import { elementOf, withRef } from "../model/refs.js";
import { calendarGrids } from "./find.js";
import { fieldNow } from "./held.js";
import { floatingBox, textsWithin, wasShownBeforeOpening } from "./lists.js";
import { browserLanguage, statedLanguage } from "./locale.js";
import { DAY, monthIn, systemsOf } from "./months.js";
import { pageTurners } from "./turners.js";
import { heldText } from "./value.js";
/** @import { DateSystem } from "./months.js" */

const DATE_ATTRIBUTES = ["data-date", "data-day", "datetime", "aria-label", "title"];
const MONTH = 30.44 * DAY;

/** The boxes around a month's days, from the smallest outwards. @param {Element[]} days */
function boxesAround(days) {
  const boxes = [];
  for (let box = closestDrawn(days[0], (each) => holds(each, days[27])); box && boxes.length < 8; box = drawnParent(box)) boxes.push(box);
  return boxes;
}

/** @param {Element[]} days */
function monthOf(days) {
  const language = statedLanguage(days[0]);
  const DATED = 15;
  for (const text of [days[DATED - 1], drawnParent(days[DATED - 1])].flatMap((each) => DATE_ATTRIBUTES.map((name) => each?.getAttribute(name) ?? ""))) {
    const month = monthIn(text, language);
    // The days of another era's month may still carry their dates in ISO.
    const iso = /\b\d{4}-\d\d-\d\d/.exec(text)?.[0];
    if (month && (!iso || iso.endsWith(`-${DATED}`))) return month;
  }
  const cells = new Set(days);
  for (const box of boxesAround(days)) {
    const fields = [...box.querySelectorAll("select, input")].filter(isVisible).map((field) => shownValue(field, "textbox"));
    // A field that holds a whole date says what is chosen, not what is shown.
    const parts = fields.filter((value) => (value.match(/\p{Nd}+/gu) ?? []).length < 2);
    const month = monthIn([box.ariaLabel, ...parts, ...textsWithin(box).filter((text) => !cells.has(text)).map((text) => textOf(text))].join(" "), language);
    if (month) return month;
    // Two menus may give the month and the year as bare numbers.
    const [number, year] = [/^\d\d?$/, /^\d{4}$/].map((form) => parts.map(normalize).find((part) => form.test(part)));
    if (parts.length === 2 && number && year) return monthIn(`${year}-${number}`, language);
  }
  return undefined;
}

/** The months that a field has brought up. A calendar that stands in the page may only have been redrawn. @param {Element} field */
function openedGrids(field) {
  const all = calendarGrids(document.body);
  const floating = all.filter(([first]) => floatingBox(first, field));
  const fresh = all.filter(([first]) => !wasShownBeforeOpening(first));
  return [fresh.filter((grid) => floating.includes(grid)), fresh].find((grids) => grids.length) ?? floating;
}

/** What the page's fields hold that may be a date. A calendar often writes into one that nothing ties it to. */
function datesInPage() {
  const fields = queryAll("input, output, [role=group], [role=combobox], [aria-haspopup]").filter((each) => !isSecret(each) && (roleOf(each) !== "group" || kindOf(each)));
  return fields.map((each) => heldText(each)).filter((text) => text.length < 100 && /\p{Nd}/u.test(text));
}

/** @param {DateSystem} system @param {number} day */
function spellingsOf(system, day) {
  const styles = /** @type {const} */ (["short", "medium", "long", "full"]);
  return [Object.values(system.numbers(day)).join("-"), ...[{}, ...styles.map((dateStyle) => ({ dateStyle }))].map((how) => system.format(how).format(day))];
}

// Says how far a field's calendar is from a day, and gives either that day's cell or the ways towards it.
defineOp("forms.calendar", ({ ref, date, reversed }) => {
  const field = fieldNow(ref);
  const dates = datesInPage();
  if (!field?.isConnected) return { dates };
  const inline = calendarGrids(field);
  const grids = inline.length ? inline : openedGrids(field);
  // A lunar month of another length is that of a calendar which Intl does not have.
  const months = grids.map(monthOf).map((month, i) => (month?.system.calendar.startsWith("islamic") && month.system.numbers(month.first + grids[i].length * DAY).day !== 1 ? undefined : month));
  if (!months[0]) return { dates };
  const { first, system } = months[0];
  const wanted = Date.parse(date);
  const sheet = { dates, open: true, spellings: spellingsOf(system, wanted) };
  const cell = grids[months.findLastIndex((month) => month?.first === system.firstOfMonth(wanted))]?.[system.numbers(wanted).day - 1];
  if (cell) {
    const marked = [cell, drawnParent(cell)];
    const chosen = marked.some((each) => each?.matches("[aria-selected=true], [aria-pressed=true]") || isMarkedAs(each, "chosen"));
    return { ...sheet, cell: withRef(cell), disabled: marked.some(looksDisabled), chosen };
  }
  const turns = Math.round((system.firstOfMonth(wanted) - first) / MONTH);
  const boxes = boxesAround(grids[0]);
  const turners = pageTurners(boxes.slice(1), grids.flat(), (turns > 0) === reversed ? -1 : 1);
  const yearField = boxes.filter((box) => box === field || !holds(box, field)).flatMap((box) => [...box.querySelectorAll("select, input")])
    .find((each) => isVisible(each) && normalize(shownValue(each, "textbox")) === String(system.numbers(first).year));
  /** @param {Element | undefined} control */
  const usable = (control) => (control && !looksDisabled(control) ? withRef(control) : undefined);
  const ways = { byMonth: usable(turners.month), byYear: usable(turners.year), yearField: usable(yearField), year: system.numbers(wanted).year };
  return { ...sheet, ...ways, turns, shown: new Date(first + 14 * DAY).toISOString() };
});

// The buttons beside a field, of which one may open its calendar.
defineOp("forms.buttonsBeside", ({ ref }) => {
  const field = elementOf(ref);
  const after = [field, drawnParent(field)].flatMap((each) => (each ? siblingsOn(each, "nextElementSibling", 1) : []));
  const following = after.flatMap((box) => [box, ...drawnWithin(box)]).slice(0, 10);
  const nextField = following.findIndex((each) => kindOf(each) === "text");
  return following.slice(0, nextField < 0 ? undefined : nextField).filter((each) => roleOf(each) === "button" && isVisible(each)).map((each) => withRef(each));
});

// The year, month and day to type into a date that is drawn in parts, whose years may be those of another era.
defineOp("forms.segmentNumbers", ({ ref, text }) => {
  const field = elementOf(ref);
  const systems = systemsOf(statedLanguage(field) ?? browserLanguage());
  const shown = Number(dateSegments(field)[0].ariaValueNow);
  /** @param {DateSystem} system */
  const distance = (system) => Math.abs(system.numbers(Date.now()).year - shown);
  const [system] = shown ? systems.toSorted((one, other) => distance(one) - distance(other)) : systems;
  return { ...system.numbers(Date.parse(text)), sure: shown > 0 || system.calendar === "gregory", otherEra: system.calendar !== "gregory" };
});
