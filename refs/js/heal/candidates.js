// Every element that a recorded one could have become. They count as the matches of a search.

import { defineOp, runOp } from "../base/ops.js";
import { clip, hasWords, wording } from "../base/strings.js";
import { describe, NAME_LIMIT } from "../dom/describe.js";
import { colourAndForm, withCaption } from "../dom/drawings.js";
import { visibleFrameIds } from "../dom/frames.js";
import { iconName, meaningfulWords, withFirstDescendants } from "../dom/guesses.js";
import { isVisible } from "../dom/presence.js";
import { queryAll } from "../dom/queries.js";
import { CONTROL_ROLES, CONTROL_SELECTOR, informalRoles, roleOf } from "../dom/roles.js";
import { surfaceOf } from "../dom/surface.js";
import { textOf } from "../dom/text.js";
import { closestDrawn, inDocumentOrder } from "../dom/tree.js";
import { keepMatches } from "../locate/find.js";
import { search } from "../locate/locate.js";
import { innermostWithText } from "../locate/words.js";
import { elementOf } from "../model/refs.js";
import { version1Name } from "./version1-names.js";

defineOp("heal.candidates", ({ roles, recorded, hit }) => {
  const frames = visibleFrameIds();
  const controls = queryAll(CONTROL_SELECTOR).filter((each) => roles.includes(roleOf(each)));
  const matched = hit ? [elementOf(hit)] : [];
  const found = inDocumentOrder([...matched, ...controls, ...(CONTROL_ROLES.has(recorded.role) ? [] : plainCandidates(recorded))])
    .filter((each) => !recorded.at || isVisible(surfaceOf(each)));
  keepMatches(found);
  const { traits, hasSection } = /** @type {Ops["record.traits"]["result"]} */ (runOp({ op: "record.traits", args: recorded }, ...found));
  const candidates = found.map((element, i) =>
    ({ ...traits[i], role: element.matches(statesRole(recorded.role)) ? recorded.role : traits[i].role, guesses: guessesFor(element) }));
  return { frames, hasSection, candidates, hit: found.indexOf(matched[0]) + 1 };
});

/** For what is no control: the elements with its text, id or test id, and in another language all of its kind.
 * @param {go.fingerprint.Fingerprint} recorded */
function plainCandidates({ role, name, id, testid, lang, markup }) {
  const worded = (name ? innermostWithText(name.replace(/…$/, "")) : [])
    .map((inner) => closestDrawn(inner, (each) => [roleOf(each), each.localName].includes(role) && textOf(each, NAME_LIMIT) === textOf(inner, NAME_LIMIT)) ?? inner);
  const translated = markup && lang && !document.documentElement.lang.toLowerCase().startsWith(lang);
  const alike = translated ? queryAll("body *").filter((each) => [roleOf(each), each.localName, informalRoles.get(each)].includes(role)) : [];
  const misstated = queryAll(statesRole(role)).filter((each) => roleOf(each) !== role);
  return [...worded, ...alike, ...misstated, ...(id ? queryAll(`#${CSS.escape(id)}`) : []), ...(testid ? search({ engine: "testid", number: 0, value: testid }) : [])];
}

/** A fingerprint of version 1 has the role that the markup states, even if there is no such role. @param {string} role */
function statesRole(role) {
  return `[role~="${CSS.escape(role)}" i]`;
}

/** Its name in version 1 and, for a control that has none, each that its markup could give it. @param {Element} element */
function guessesFor(element) {
  const { name } = describe(element);
  const earlier = CONTROL_ROLES.has(roleOf(element)) ? clip(wording(version1Name(element)), NAME_LIMIT) : "";
  return [...(earlier ? [earlier] : []), ...(hasWords(name) ? [] : namesFromMarkup(element))].filter((guess) => !guess || guess !== name);
}

/** @param {Element} element */
function namesFromMarkup(element) {
  const inside = withFirstDescendants(element);
  const tokens = [...["id", "name", "data-testid", "data-action"].map((name) => element.getAttribute(name)), ...inside.flatMap((each) => [...each.classList])];
  const names = [...tokens.map((token) => meaningfulWords(token)), ...inside.map(iconName)].filter(Boolean);
  // A shape's colour may change, and older fingerprints have none.
  return [...names, ...(colourAndForm(element) ? ["", ...names].map((name) => withCaption(element, name)) : [])];
}
