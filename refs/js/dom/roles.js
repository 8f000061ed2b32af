// ARIA roles, explicit and implied.

import { closestDrawn, drawnParent, pointedTo } from "./tree.js";

/** Roles that a person operates. */
export const CONTROL_ROLES = new Set([
  "button", "link", "textbox", "searchbox", "checkbox", "radio", "switch", "combobox", "slider", "spinbutton",
  "menuitem", "menuitemcheckbox", "menuitemradio", "option", "tab", "treeitem",
]);

/** Roles that have a value, and take no input. */
export const GAUGE_ROLES = new Set(["meter", "progressbar"]);

/** Roles whose text is their value or their items, and never their name. */
export const FIELD_ROLES = new Set(["textbox", "searchbox", "combobox", "listbox", "slider", "spinbutton"]);

export const CONTROL_SELECTOR = [
  "a[href], button, input:not([type=hidden]), select, textarea, summary",
  "[contenteditable]:not([contenteditable=false])",
  // One test rules out all that have no role, which makes a search of the page several times faster.
  `[role]:is(${[...CONTROL_ROLES].map((role) => `[role~=${role} i]`).join()})`,
].join(",");

const TAG_ROLES = new Map(Object.entries({
  summary: "button", textarea: "textbox", h1: "heading", h2: "heading", h3: "heading", h4: "heading", h5: "heading", h6: "heading",
  nav: "navigation", aside: "complementary", section: "region", header: "banner", footer: "contentinfo",
  fieldset: "group", details: "group", address: "group", hgroup: "group", optgroup: "group",
  ul: "list", ol: "list", menu: "list", li: "listitem", p: "paragraph", dt: "term", dfn: "term", dd: "definition",
  tr: "row", td: "cell", th: "columnheader", thead: "rowgroup", tbody: "rowgroup", tfoot: "rowgroup",
  progress: "progressbar", output: "status", hr: "separator",
  del: "deletion", s: "deletion", ins: "insertion", em: "emphasis", sub: "subscript", sup: "superscript",
}));
for (const tag of "article blockquote button caption code dialog figure form img main mark math meter option search strong table time".split(" ")) {
  TAG_ROLES.set(tag, tag);
}

const KNOWN_ROLES = new Set([
  ...CONTROL_ROLES, ...TAG_ROLES.values(),
  ...("alert alertdialog application comment document feed generic grid gridcell listbox log marquee menu menubar none note radiogroup " +
    "rowheader scrollbar suggestion tablist tabpanel timer toolbar tooltip tree treegrid").split(" "),
]);

const SYNONYMS = new Map([["image", "img"], ["directory", "list"], ["presentation", "none"]]);

/** What takes the focus or has a global ARIA attribute cannot be presentational. */
const NEVER_PRESENTATIONAL = "[tabindex], [aria-label], [aria-labelledby], [aria-describedby], [aria-controls], [aria-live]";

const SECTIONING = "article, aside, nav, section, [role=article], [role=complementary], [role=navigation]";

const INPUT_ROLES = new Map(Object.entries({
  button: "button", submit: "button", reset: "button", image: "button", file: "button", checkbox: "checkbox",
  radio: "radio", range: "slider", number: "spinbutton", search: "searchbox", hidden: "",
}));

/** @param {Element} element @returns {string} the role, or "" */
export function roleOf(element) {
  const stated = statedRole(element);
  if (stated && stated !== "none") return stated === "generic" ? "" : stated;
  const implied = impliedRole(element);
  // A control cannot be talked out of being one.
  return !stated || CONTROL_ROLES.has(implied) || element.matches(NEVER_PRESENTATIONAL) ? implied : "";
}

/** The first word of the attribute that is a role, and that the element can have. @param {Element} element */
function statedRole(element) {
  return element.getAttribute("role")?.toLowerCase().split(/\s/).map((word) => SYNONYMS.get(word) ?? word)
    .find((role) => KNOWN_ROLES.has(role) && ((role !== "region" && role !== "form") || isNamed(element)));
}

/** @param {Element} element */
function isNamed(element) {
  return element.ariaLabel?.trim() || element.getAttribute("title")?.trim() || pointedTo(element, "aria-labelledby").length;
}

/** @param {Element} element @param {string} selector */
function isInside(element, selector) {
  return closestDrawn(drawnParent(element), (each) => each.matches(selector));
}

/** A table's parts follow its role. @param {Element} part @param {string} role the one that its tag suggests */
function roleInTable(part, role) {
  const table = part.closest("table");
  const kind = table ? roleOf(table) : "";
  if (!/table|grid/.test(kind)) return "";
  if (role === "cell") return kind === "table" ? role : "gridcell";
  if (role !== "columnheader") return role;
  const scope = part.getAttribute("scope");
  const headsRow = scope ? /^row/i.test(scope) : !part.matches("th + :has(+ th)") && part.parentElement?.querySelector(":scope > td:not(:empty)");
  return headsRow ? "rowheader" : role;
}

/** @param {Element} element */
function impliedRole(element) {
  const tag = element.localName;
  switch (tag) {
    case "a":
    case "area":
      return element.hasAttribute("href") || element.hasAttribute("xlink:href") ? "link" : "";
    case "input": {
      const input = /** @type {HTMLInputElement} */ (element);
      const role = INPUT_ROLES.get(input.type) ?? "textbox";
      return input.list && (role === "textbox" || role === "searchbox") ? "combobox" : role;
    }
    case "select": {
      const select = /** @type {HTMLSelectElement} */ (element);
      return select.multiple || select.size > 1 ? "listbox" : "combobox";
    }
    default:
      return isEditingHost(element) ? "textbox" : roleInPlace(element, TAG_ROLES.get(tag) ?? "");
  }
}

/** Some tags have their role only in some places, or with a name. @param {Element} element @param {string} role @returns {string} */
function roleInPlace(element, role) {
  switch (role) {
    case "banner":
    case "contentinfo":
      return isInside(element, `${SECTIONING}, main, [role=main]`) ? "" : role;
    case "complementary":
      return isNamed(element) || !isInside(element, SECTIONING) ? role : "";
    case "region":
      return isNamed(element) ? role : "";
    case "img":
      return element.matches(`[alt=""]:not([title], ${NEVER_PRESENTATIONAL})`) ? "" : role;
    case "listitem":
      return element.matches(":is(ul, ol, menu)[role] > *") && roleOf(/** @type {Element} */ (element.parentElement)) !== "list" ? "" : role;
    default:
      return /^(row|cell|column)/.test(role) ? roleInTable(element, role) : role;
  }
}

/** @param {Element} element */
export function isEditingHost(element) {
  return (element.hasAttribute("contenteditable") && /** @type {HTMLElement} */ (element).isContentEditable) || editContextOf(element) !== undefined;
}

/** What takes the text of an editor that draws it itself. @param {Element} element @returns {{text: string, updateSelection(start: number, end: number): void} | undefined} */
export function editContextOf(element) {
  return /** @type {any} */ (element).editContext ?? undefined;
}

/** Whether an element is a control by its markup alone. @param {Element} element @param {string} role */
export function isControl(element, role) {
  return CONTROL_ROLES.has(role) || element.localName === "select" || CONTROL_ROLES.has(role && impliedRole(element));
}

/** Roles of our own, for what is operable although its markup does not say so. @type {WeakMap<Element, string>} */
export const informalRoles = new WeakMap();

/** Where a link leads, unless it is really a button. @param {Element} element */
export function destinationOf(element) {
  const href = element.localName === "a" ? element.getAttribute("href") : null;
  return href && href !== "#" && !href.startsWith("javascript:") ? href : undefined;
}

/** @param {Element} element */
export function urlOf(element) {
  return element instanceof HTMLAnchorElement && destinationOf(element) ? element.href : undefined;
}

/** Whether the markup says that an element, or one around it, cannot be used. @param {Element} element */
export function isDisabled(element) {
  if (element instanceof HTMLLabelElement && element.control?.matches(":disabled")) return true;
  return closestDrawn(element, (each) => each.matches(':disabled:not(fieldset), [aria-disabled="true"]')) !== null;
}
