// What the action log keeps of an element. It travels with the answer to a search, and so costs no call of its own.

import { withoutNumbers } from "../base/compare.js";
import { defineOp } from "../base/ops.js";
import { clip, hasWords } from "../base/strings.js";
import { styleOf } from "../dom/boxes.js";
import { untilChanged } from "../dom/caches.js";
import { nearbyLabel } from "../dom/guesses.js";
import { nameOf } from "../dom/names.js";
import { isRendered } from "../dom/presence.js";
import { queryAll } from "../dom/queries.js";
import { CONTROL_ROLES, FIELD_ROLES, roleOf } from "../dom/roles.js";
import { isSecret, masksText } from "../dom/secrets.js";
import { shadowRoots } from "../dom/survey.js";
import { closestDrawn, holds, shadowOf } from "../dom/tree.js";
import { hasRun } from "../dom/walk.js";
import { familyByCSS, hasRival, isQuotable } from "../locate/durable.js";
import { namesOf } from "../locate/words.js";
import { elementOf } from "../model/refs.js";
import { placeOf, rowOf } from "../model/rows.js";
import { markupOf } from "./markup.js";
import { isDurable, selectorFor, testIdFamily } from "./selectors.js";
import { hasSection, SECTION_LIMIT, traitsOf } from "./traits.js";
import { namesakesOf, roughName } from "./twins.js";
/** @import { Traits } from "./traits.js" */

const SKETCH_LIMIT = 40;
const SKETCH_LOOKS_AT = 80;

defineOp("record.mark", ({ ref, marking, typed }) => {
  const element = elementOf(ref);
  if (marking === "recognise") return { traits: traitsOf(element) };
  return { field: fieldKindOf(element), url: location.href, ...identify(element, typed), sketch: sketchOf(document) };
});

defineOp("record.traits", ({ section, markup }, ...elements) => ({
  hasSection: hasSection(section),
  traits: /** @type {Element[]} */ (elements).map((element) => ({
    ...traitsOf(element), markup: markup && markupOf(element, (_, depth) => depth === Number(markup[0])),
  })),
}));

/** @param {Element} element @param {Locator} [typed] */
function identify(element, typed) {
  const traits = traitsOf(element);
  const named = CONTROL_ROLES.has(traits.role) && hasWords(traits.name) && namesOf(element).includes(traits.name);
  const namesakes = named ? namesakesOf(element, traits.role, traits.name) : undefined;
  traits.repeated = namesakes && hasRival(namesakes);
  // A point on a canvas or a slider means that point.
  const kept = typed && (typed.point ? !named || traits.role === "slider" : isDurable(typed));
  const { selector = "", texts = [], twins } = kept ? {} : selectorFor(element, traits, namesakes);
  const [first] = (traits.row ?? []).filter(isQuotable);
  const key = kept && traits.repeated ? rowOf(element)?.key : undefined;
  traits.row = [...new Set([first, key, ...texts])].flatMap((text) => (text && isQuotable(text) ? text : []));
  if (traits.testid && selector !== `testid=${traits.testid}` && !ownsTestId(element, traits)) traits.testid = undefined;
  if (traits.field && !traits.field.includes("=") && document.getElementsByName(traits.field).length > 1) traits.field = undefined;
  traits.twins = twins;
  // Each row has its own element of this build.
  const box = traits.row.length && !twins ? placeOf(element).nearest : undefined;
  if (traits.lang || twins) traits.markup = markupOf(element, (css) => !hasRival(familyByCSS(element, css), (other) => !box || holds(box, other)));
  return { traits, selector };
}

/** Whether a test id is the element's alone: in its row, if each row has such an element. @param {Element} element @param {Traits} traits */
function ownsTestId(element, { testid = "", repeated, row = [] }) {
  const box = repeated && row.length ? closestDrawn(element, (each) => hasRun(each, row[0])) : null;
  return !hasRival(testIdFamily(element, testid), (other) => !box || holds(box, other));
}

/** All that says what a field is for, from which Go tells whether its value is a secret. @param {Element} element */
function fieldKindOf(element) {
  const inner = element instanceof HTMLLabelElement ? element.control : (shadowOf(element) ?? element).querySelector("input:not([type=hidden])");
  const field = inner ?? element;
  const role = roleOf(field);
  if (!FIELD_ROLES.has(role)) return undefined;
  const hidden = isSecret(field) || masksText(styleOf(field));
  // The boxes of a code that is typed digit by digit are named only as a group.
  const group = field.getAttribute("maxlength") === "1" ? "one-time code" : "";
  const attributes = ["name", "id", "autocomplete", "placeholder"].map((name) => field.getAttribute(name) ?? "");
  return { hidden, words: [nameOf(field, role) || nearbyLabel(field), ...attributes, group].filter(Boolean) };
}

defineOp("record.sketch", () => sketchOf(document));

/** The page's outline: its first headings, fields, buttons and navigation, but no rows, which are data. */
const sketchOf = untilChanged(() => {
  const links = [...(document.getElementsByTagName("nav")[0]?.getElementsByTagName("a") ?? [])].slice(0, SKETCH_LIMIT / 4);
  const parts = new Set(links.filter(isRendered).map((link) => `link ${sketchName(link)}`));
  for (const tag of ["h1", "h2", "input", "select", "textarea", "button"]) {
    const all = shadowRoots.size ? queryAll(tag) : document.getElementsByTagName(tag);
    for (let i = 0; i < SKETCH_LOOKS_AT && all[i] && parts.size < SKETCH_LIMIT; i++) {
      if (!all[i].closest("tr, li, article, [role=row], [role=listitem]") && all[i].checkVisibility()) parts.add(`${roleOf(all[i])} ${sketchName(all[i])}`);
    }
  }
  return [...parts];
});

/** @param {Element} element */
function sketchName(element) {
  return clip(withoutNumbers(roughName(element)), SECTION_LIMIT);
}
