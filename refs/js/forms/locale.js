// How the page's language writes numbers and dates, as Intl has it.

import { defineOp } from "../base/ops.js";
import { closestDrawn } from "../dom/tree.js";

/** @param {Element} element */
function languageTagOf(element) {
  return closestDrawn(element, (each) => each.getAttribute("lang"))?.getAttribute("lang")?.trim().replaceAll("_", "-");
}

/** The language that the markup states for an element, if Intl knows it. @param {Element} element */
export function statedLanguage(element) {
  return ifKnown(languageTagOf(element));
}

/** Under the POSIX locale, as in most containers, a browser may give something that is no language tag. */
export function browserLanguage() {
  return ifKnown(navigator.language) ?? "en-US";
}

/** @param {string | undefined} tag */
function ifKnown(tag) {
  try {
    return tag ? Intl.DateTimeFormat.supportedLocalesOf(tag)[0] : undefined;
  } catch {
    return undefined; // It is no language tag.
  }
}

/** @param {Element} field @returns {Partly<go.forms.Notation>} */
export function notationOf(field) {
  const language = languageTagOf(field);
  return field.matches("input[type=number], input[type=range]") ? { language, decimal: ".", stated: true } : { language };
}

// Intl is slow to start, and most values come back as they were given.
defineOp("forms.notation", ({ language: tag }) => {
  const language = ifKnown(tag);
  const locale = language || browserLanguage();
  const decimal = new Intl.NumberFormat(locale, { numberingSystem: "latn" }).format(1.5)[1];
  const order = new Intl.DateTimeFormat(locale).formatToParts().map(({ type }) => type).filter((type) => type === "day" || type === "month");
  // English alone is written in either order.
  return { language, decimal, stated: Boolean(language), first: language && language !== "en" ? order[0] : undefined };
});
