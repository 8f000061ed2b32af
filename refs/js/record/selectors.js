// The selectors that most elements have: a test id, a label, or a role and name.

import { runOp } from "../base/ops.js";
import { squeeze } from "../base/strings.js";
import { allOfTag, queryTelling } from "../dom/queries.js";
import { roleOf } from "../dom/roles.js";
import { familyByCSS, hasRival, isGenerated, quoted } from "../locate/durable.js";
import { TEST_ID_ATTRIBUTES } from "../locate/locate.js";
import { labelsOf } from "../locate/words.js";
/** @import { Family } from "../locate/durable.js" */
/** @import { Traits } from "./traits.js" */

/** Whether a target that a user typed is worth keeping in a playbook. @param {Locator} locator */
export function isDurable({ steps, text }) {
  return Boolean(steps && !text && steps.every(({ engine, value = "" }) => {
    if (engine !== "css") return engine !== "ref" && engine !== "nth" && engine !== "xpath";
    const bare = value.replace(/"[^"]*"|'[^']*'/g, "");
    return !/:(nth|first|last)-|data-ref/.test(bare) && !bare.match(/(?<=[#.])(?:[\w-]|\\.)+/g)?.some(isGenerated);
  }));
}

/** @param {Element} element @param {string} testid */
export function testIdFamily(element, testid) {
  const css = TEST_ID_ATTRIBUTES.map((name) => `[${name}="${CSS.escape(testid)}"]`).join();
  return familyByCSS(element, css, `testid=${/^[\w.-]+$/.test(testid) ? testid : quoted(testid)}`);
}

/** A field is best known by its label, if no other kind of element has that too. @param {Element} element @param {string} name */
function labelSelector(element, name) {
  if (!element.matches("input, select, textarea") || !labelsOf(element).map(squeeze).includes(name)) return undefined;
  const labelled = allOfTag("label").filter((label) => label.textContent?.includes(name)).map((label) => /** @type {HTMLLabelElement} */ (label).control);
  const others = [...labelled, ...queryTelling(`[aria-label="${CSS.escape(name)}"], [aria-labelledby]`)];
  const shared = others.some((other) => other && roleOf(other) !== roleOf(element) && labelsOf(other).map(squeeze).includes(name));
  return shared ? undefined : `label=${quoted(name)}`;
}

/** @param {Element} element @param {Traits} traits @param {Family} [namesakes] @returns {go.refs.WrittenSelector} */
export function selectorFor(element, traits, namesakes) {
  const byTestId = traits.testid ? testIdFamily(element, traits.testid) : undefined;
  const byName = namesakes && { ...namesakes, selector: labelSelector(element, traits.name) ?? namesakes.selector };
  const plain = byTestId ?? (traits.count ? undefined : byName);
  if (plain && !hasRival(plain)) return { selector: plain.selector };
  return /** @type {go.refs.WrittenSelector} */ (runOp({ op: "selectors.write", args: { traits, byTestId, byName } }, element));
}
