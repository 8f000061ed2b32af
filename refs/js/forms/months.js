// Reads which month a text names, in whichever language and era Intl has for the page.

import { normalize } from "../base/compare.js";
import { wordsOf } from "../base/phrases.js";
import { browserLanguage } from "./locale.js";

export const DAY = 86_400_000;
/** Tried where the page's own language does not fit, since a widget need not follow it. */
const COMMON_LANGUAGES = "ar cs da de el es fa fi fr he hi hu id it ja ko nb nl pl pt ro ru sv th tr uk vi zh".split(" ");

/** A language with one of its calendars. Days are the times of their midnights in UTC. */
export class DateSystem {
  /** @type {Map<string, Intl.DateTimeFormat>} */
  #formats = new Map();

  /** @param {string} locale @param {string} calendar */
  constructor(locale, calendar) {
    this.locale = locale;
    this.calendar = calendar;
  }

  /** @param {Intl.DateTimeFormatOptions} options @param {string} [locale] */
  format(options, locale = this.locale) {
    const key = locale + JSON.stringify(options);
    const format = this.#formats.get(key) ?? new Intl.DateTimeFormat(locale, { ...options, calendar: this.calendar, timeZone: "UTC" });
    this.#formats.set(key, format);
    return format;
  }

  /** @param {number} day */
  numbers(day) {
    const parts = this.format({ year: "numeric", month: "numeric", day: "numeric" }, "en").formatToParts(day);
    const [year, month, date] = ["year", "month", "day"].map((type) => Number(parts.find((part) => part.type === type)?.value));
    return { year, month, day: date };
  }

  /** The month's name by itself, and as it stands beside a day or a year. @param {number} day @param {"long" | "short"} month */
  names(day, month) {
    const beside = /** @type {const} */ ([{ day: "numeric" }, { year: "numeric" }]);
    const inDates = beside.map((other) => this.format({ ...other, month }).formatToParts(day).find(({ type }) => type === "month")?.value ?? "");
    // Chinese has numerals of its own in the name, where pages write digits.
    const inDigits = /^(zh|ja)\b/.test(this.locale) ? `${this.numbers(day).month}月` : "";
    return [this.format({ month }).format(day), ...inDates, inDigits].map((name) => wordsOf(name)).filter((name) => /\p{L}/u.test(name));
  }

  /** The first day of each month of a year, if that is within living memory or planning. @param {number} year */
  monthsOf(year) {
    const today = Math.floor(Date.now() / DAY) * DAY;
    const ahead = year - this.numbers(today).year;
    if (!(Math.abs(ahead) <= 200)) return [];
    const middle = today + Math.round(ahead * (this.calendar.startsWith("islamic") ? 354.37 : 365.24)) * DAY;
    const days = Array.from({ length: 33 }, (_, step) => middle + (step - 16) * 25 * DAY).filter((day) => this.numbers(day).year === year);
    return [...new Set(days.map((day) => this.firstOfMonth(day)))];
  }

  /** @param {number} day */
  firstOfMonth(day) {
    return day - (this.numbers(day).day - 1) * DAY;
  }

  /** The numbers in a text that may be a year. A small one needs the name of the era. @param {string} words */
  yearsIn(words) {
    const era = /^(japanese|roc)$/.test(this.calendar) && this.format({ era: "short" }).formatToParts().find(({ type }) => type === "era")?.value;
    const year = era ? new RegExp(`(?<=${wordsOf(era)})\\d+`, "g") : /(?<!\d)\d{4}(?!\d)/g;
    return (words.match(year) ?? []).map(Number).slice(0, 2);
  }
}

/** @type {Map<string, DateSystem[]>} */
const systemsByLocale = new Map();

/** A language's calendars, its usual one first. @param {string} locale */
export function systemsOf(locale) {
  const known = systemsByLocale.get(locale);
  if (known) return known;
  const others = /** @type {Intl.Locale & {getCalendars?: () => string[]}} */ (new Intl.Locale(locale)).getCalendars?.() ?? [];
  // Of the Islamic calendars, which differ by a day, pages use this one. Buddhist years cannot be taken for others.
  const names = [new Intl.DateTimeFormat(locale).resolvedOptions().calendar, "gregory", ...others, "buddhist"].map((name) => name.replace(/^islamic.*/, "islamic-umalqura"));
  const systems = [...new Set(names)].filter((name) => !/^(chinese|dangi|coptic)$/.test(name)).map((name) => new DateSystem(locale, name));
  systemsByLocale.set(locale, systems);
  return systems;
}

/** @typedef {{first: number, system: DateSystem}} Month */

/** The month that a text names. @param {string} text @param {string} [language] @returns {Month | undefined} */
export function monthIn(text, language) {
  const plain = normalize(text);
  if (!/\d/.test(plain)) return undefined;
  const words = ` ${wordsOf(plain)}`;
  const own = [...new Set([language ?? "en", "en", browserLanguage()])].flatMap(systemsOf);
  const inNumbers = /(?<![\d./-])(?:(?<year>\d{4}) ?[-/.] ?(?<month>\d\d?)(?!\d)|(?<first>\d\d?)[-/.](?<last>\d{4}))/.exec(plain)?.groups;
  if (inNumbers) {
    const [year, month] = [inNumbers.year ?? inNumbers.last, inNumbers.month ?? inNumbers.first].map(Number);
    const [found] = own.flatMap((system) => system.monthsOf(year).filter((first) => system.numbers(first).month === month).map((first) => ({ first, system })));
    if (found && !/^(japanese|roc)$/.test(found.system.calendar)) return found;
  }
  // Long names come first, as a short one may also be a weekday's.
  for (const length of /** @type {const} */ (["long", "short"])) {
    const [found] = monthsNamed(words, own, length);
    if (found) return found;
  }
  const [abbreviated] = monthsAbbreviated(words, own);
  if (abbreviated) return abbreviated;
  // "listopad" is October in one language and November in another.
  const [found, ...others] = /\d{4}/.test(plain) ? monthsNamed(words, COMMON_LANGUAGES.flatMap(systemsOf), "long") : [];
  return others.every(({ first }) => first === found.first) ? found : undefined;
}

/** For each system, the one month that a word is the start of. Libraries cut names otherwise than Intl. @param {string} words @param {DateSystem[]} systems */
function monthsAbbreviated(words, systems) {
  const starts = words.match(/\p{L}[\p{L}\p{M}]{2,}/gu) ?? [];
  return systems.flatMap((system) => {
    const months = system.yearsIn(words).slice(0, 1).flatMap((year) => system.monthsOf(year));
    const meant = months.filter((first) => system.names(first, "long").some((name) => starts.some((start) => name.startsWith(start))));
    return meant.length === 1 ? [{ first: meant[0], system }] : [];
  });
}

/** For each system, the month whose name comes first. @param {string} words @param {DateSystem[]} systems @param {"long" | "short"} length */
function monthsNamed(words, systems, length) {
  return systems.flatMap((system) => {
    const months = system.yearsIn(words).slice(0, 1).flatMap((year) => system.monthsOf(year));
    const named = months.flatMap((first) => system.names(first, length).map((name) => ({ first, system, name, at: words.indexOf(` ${name}`) })));
    return named.filter(({ at }) => at >= 0).sort((one, other) => one.at - other.at || other.name.length - one.name.length).slice(0, 1);
  });
}
