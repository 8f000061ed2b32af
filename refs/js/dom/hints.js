// What class names and ids commonly suggest, whatever the library. This is the weakest evidence there is.

import { isDisabled } from "./roles.js";

const HINTS = {
  disabled: /(?<!not-|non-|un)disabled|unselectable|unavailable/i,
  chosen: /(?<!un|not-)selected|[ -]active\b/i,
  currentPage: / (active|current|selected) /,
  checked: / checked /,
  dropdown: /select(?!ed)|drop-?down|combo|picker|chosen/i,
  menuButton: /menu[-_]?(button|btn|trigger|toggle)/i,
  item: /[ -]item\b/,
  datePicker: /date-?picker|calendar/i,
  weekNumber: / cw |week-?(number|col)/i,
  next: /next/i,
  placeholder: /placeholder/i,
  sidePart: /[\s_-](nav|navbar|navigation|menu|sidebar|footer|masthead|breadcrumbs?|cookies?|consent|share|social|related|newsletter|ads?|advert\w*|promo|skip)[\s_-]/i,
};

/** @param {Element | null | undefined} element @param {keyof typeof HINTS} hint */
export function isMarkedAs(element, hint) {
  if (!element) return false;
  // A class such as disabled:opacity-50 is a rule for that state, not the state.
  const classes = [...element.classList].filter((name) => !name.includes(":"));
  const tag = element.localName.includes("-") ? element.localName : "";
  return HINTS[hint].test(` ${tag} ${element.getAttribute("id") ?? ""} ${classes.join(" ")} `);
}

/** Whether an element is disabled, or is marked as if it were. @param {Element | null} element */
export function looksDisabled(element) {
  return element !== null && (isDisabled(element) || isMarkedAs(element, "disabled") || element.matches("[data-disabled]:not([data-disabled=false])"));
}
