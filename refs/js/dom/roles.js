// ARIA roles, explicit and implied.

import { closestDrawn } from "./tree.js";

/** Roles that a person operates. */
export const CONTROL_ROLES = new Set([
  "button", "link", "textbox", "searchbox", "checkbox", "radio", "switch", "combobox", "slider", "spinbutton",
  "menuitem", "menuitemcheckbox", "menuitemradio", "option", "tab", "treeitem",
]);

/** Roles whose text is their value or their items, and never their name. */
export const FIELD_ROLES = new Set(["textbox", "searchbox", "combobox", "listbox", "slider", "spinbutton"]);

export const CONTROL_SELECTOR = [
  "a[href], button, input:not([type=hidden]), select, textarea, summary",
  "[contenteditable]:not([contenteditable=false])",
  // One test rules out all that have no role, which makes a search of the page several times faster.
  `[role]:is(${[...CONTROL_ROLES].map((role) => `[role=${role}]`).join()})`,
].join(",");

const TAG_ROLES = new Map(Object.entries({
  button: "button", summary: "button", textarea: "textbox", option: "option", dialog: "dialog", img: "img",
  h1: "heading", h2: "heading", h3: "heading", h4: "heading", h5: "heading", h6: "heading",
  nav: "navigation", main: "main", aside: "complementary", form: "form", search: "search", article: "article",
  fieldset: "group", details: "group", ul: "list", ol: "list", menu: "list", li: "listitem", p: "paragraph",
  table: "table", tr: "row", td: "cell", th: "columnheader", progress: "progressbar", meter: "meter",
  output: "status", hr: "separator", figure: "figure", blockquote: "blockquote",
}));

const INPUT_ROLES = new Map(Object.entries({
  button: "button", submit: "button", reset: "button", image: "button", file: "button", checkbox: "checkbox",
  radio: "radio", range: "slider", number: "spinbutton", search: "searchbox", hidden: "",
}));

/** @param {Element} element @returns {string} the role, or "" */
export function roleOf(element) {
  const stated = element.getAttribute("role")?.trim().split(" ")[0].toLowerCase();
  const implied = impliedRole(element);
  if (!stated) return implied;
  if (stated.startsWith("doc-")) return implied;
  // A control cannot be talked out of being one.
  if (stated === "none" || stated === "presentation") return CONTROL_ROLES.has(implied) ? implied : "";
  return /^[a-z]+$/.test(stated) ? stated : implied;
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
    case "header":
    case "footer":
      if (element.parentElement?.closest("article, aside, main, nav, section")) return "";
      return tag === "header" ? "banner" : "contentinfo";
    default:
      return isEditingHost(element) ? "textbox" : (TAG_ROLES.get(tag) ?? "");
  }
}

/** @param {Element} element */
export function isEditingHost(element) {
  return element.hasAttribute("contenteditable") && /** @type {HTMLElement} */ (element).isContentEditable;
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
