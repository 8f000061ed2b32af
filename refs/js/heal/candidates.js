// Every element that a recorded one could have become. They count as the matches of a search.

import { defineOp, runOp } from "../base/ops.js";
import { hasWords } from "../base/strings.js";
import { describe, NAME_LIMIT } from "../dom/describe.js";
import { visibleFrameIds } from "../dom/frames.js";
import { meaningfulWords } from "../dom/guesses.js";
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

defineOp("heal.candidates", ({ roles, recorded, hit }) => {
  const frames = visibleFrameIds();
  const controls = queryAll(CONTROL_SELECTOR).filter((each) => roles.includes(roleOf(each)));
  const matched = hit ? [elementOf(hit)] : [];
  const found = inDocumentOrder([...matched, ...controls, ...(CONTROL_ROLES.has(recorded.role) ? [] : plainCandidates(recorded))])
    .filter((each) => !recorded.at || isVisible(surfaceOf(each)));
  keepMatches(found);
  const { traits, hasSection } = /** @type {Ops["record.traits"]["result"]} */ (runOp({ op: "record.traits", args: recorded }, ...found));
  const candidates = found.map((element, i) => ({ ...traits[i], guesses: guessesFor(element) }));
  return { frames, hasSection, candidates, hit: found.indexOf(matched[0]) + 1 };
});

/** For what is no control: the elements with its text, id or test id, and in another language all of its kind.
 * @param {go.fingerprint.Fingerprint} recorded */
function plainCandidates({ role, name, id, testid, lang, markup }) {
  const worded = (name ? innermostWithText(name.replace(/…$/, "")) : [])
    .map((inner) => closestDrawn(inner, (each) => (roleOf(each) || each.localName) === role && textOf(each, NAME_LIMIT) === textOf(inner, NAME_LIMIT)) ?? inner);
  const translated = markup && lang && !document.documentElement.lang.toLowerCase().startsWith(lang);
  const alike = translated ? queryAll("body *").filter((each) => [roleOf(each) || each.localName, informalRoles.get(each)].includes(role)) : [];
  return [...worded, ...alike, ...(id ? queryAll(`#${CSS.escape(id)}`) : []), ...(testid ? search({ engine: "testid", number: 0, value: testid }) : [])];
}

/** Each name that its id, field name or classes could give to a control that has none. @param {Element} element */
function guessesFor(element) {
  if (hasWords(describe(element).name)) return undefined;
  return [element.getAttribute("id"), element.getAttribute("name"), ...element.classList].map(meaningfulWords).filter(Boolean);
}
