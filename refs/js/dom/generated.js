// Which elements a style sheet may give text of their own. Asking for a pseudo-element's style makes the browser
// compute it, which on a page of links costs more than all else; the sheets say where it is worth asking.

import { followChanges } from "./changes.js";
import { shadowRoots } from "./survey.js";

// Below this many questions, asking is cheaper than reading the sheets for the first time.
const ASKED_DIRECTLY = 150;

/** `selector` is "*" where the sheets cannot be read. @type {{asked: number, selector?: string, rules?: number}} */
let generatedContent = { asked: 0 };

/** @param {Element} element */
export function mayHaveGeneratedText(element) {
  const directly = generatedContent.selector === undefined ? ASKED_DIRECTLY : 0;
  if (generatedContent.asked++ < directly || shadowRoots.size) return true;
  if (generatedContent.asked === directly + 1) readSheets();
  return generatedContent.selector === "*" || element.matches(generatedContent.selector ?? "*");
}

function readSheets() {
  const sheets = [...document.styleSheets, ...document.adoptedStyleSheets];
  try {
    const rules = sheets.reduce((sum, sheet) => sum + sheet.cssRules.length, 0);
    if (rules === generatedContent.rules) return;
    const selector = ["q", ...sheets.flatMap((sheet) => generatingSelectors(sheet.cssRules))].join();
    generatedContent = { ...generatedContent, rules, selector: CSS.supports(`selector(:is(${selector}))`) ? selector : "*" };
  } catch {
    // A sheet from another origin keeps its rules to itself.
    generatedContent.selector = "*";
  }
}

/** @param {CSSRuleList} rules @returns {string[]} */
function generatingSelectors(rules) {
  return [...rules].flatMap((rule) => {
    if (rule instanceof CSSImportRule) return rule.styleSheet ? generatingSelectors(rule.styleSheet.cssRules) : [];
    const inner = rule instanceof CSSGroupingRule || rule instanceof CSSStyleRule ? generatingSelectors(rule.cssRules) : [];
    if (!(rule instanceof CSSStyleRule) || !/::(before|after)/.test(rule.selectorText) || /^(none|normal|"\s*")?$/.test(rule.style.content)) return inner;
    // A nested or scoped selector means nothing on its own.
    if (/&|:scope/.test(rule.selectorText)) return ["*"];
    return [rule.selectorText.replace(/::(before|after)/g, ":is(*)"), ...inner];
  });
}

// Sheets can change without a mutation, so each call checks them anew, if it comes to that.
followChanges({ called: () => (generatedContent.asked = 0) });

/** Text that a style sheet puts before or after an element. @param {Element} element @param {string} pseudo */
export function generatedText(element, pseudo) {
  const style = getComputedStyle(element, pseudo);
  const { content } = style;
  if (!content.includes('"') || style.display === "none" || style.visibility !== "visible") return "";
  // After a slash comes the alternative text, which replaces what is drawn.
  /** @type {string[]} */
  const tokens = content.replace(/url\("(?:[^"\\]|\\.)*"\)/g, "").match(/"(?:[^"\\]|\\.)*"|\//g) ?? [];
  const text = tokens.slice(tokens.indexOf("/") + 1).map((token) => token.slice(1, -1)).join("")
    .replace(/\\([0-9a-f]{1,6}) ?|\\(.)/gi, (_, hex, plain) => plain ?? String.fromCodePoint(parseInt(hex, 16)));
  return style.display === "inline" && !tokens.includes("/") ? text : ` ${text} `;
}
