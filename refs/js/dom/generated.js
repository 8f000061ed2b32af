// Which elements a style sheet may give text of their own. Asking for a pseudo-element's style makes the browser
// compute it, which on a page of links costs more than all else; the sheets say where it is worth asking.

// Below this many questions, asking is cheaper than reading the sheets for the first time.
const ASKED_DIRECTLY = 150;

/** `selector` is "*" where the sheets cannot be read. @type {{asked: number, selector?: string, rules?: number}} */
let generatedContent = { asked: 0 };

/** @param {Element} element */
function mayHaveGeneratedText(element) {
  const directly = generatedContent.selector === undefined ? ASKED_DIRECTLY : 0;
  if (generatedContent.asked++ < directly || shadowRoots.size) return true;
  if (generatedContent.asked === directly + 1) readSheets();
  return generatedContent.selector === "*" || element.matches(generatedContent.selector ?? "*");
}

/** Sheets can change without a mutation, so each call checks them anew, if it comes to that. */
function distrustSheets() {
  generatedContent.asked = 0;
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
