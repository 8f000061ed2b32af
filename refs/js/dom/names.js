// Accessible names, by the W3C's algorithm as Chrome applies it. script/testdata/accessibility.html has the exceptions.

import { squeeze } from "../base/strings.js";
import { styleOf } from "./boxes.js";
import { generatedText, mayHaveGeneratedText } from "./generated.js";
import { isLabelable, tiedLabels } from "./labels.js";
import { isInline, isRendered } from "./presence.js";
import { CONTROL_ROLES, FIELD_ROLES, roleOf } from "./roles.js";
import { isSecret } from "./secrets.js";
import { drawnChildren, pointedTo, shadowOf } from "./tree.js";
import { placeholderOf, shownValue } from "./values.js";
import { NEVER_DRAWN } from "./walk.js";

const NAMED_BY_CONTENT = new Set([
  ...CONTROL_ROLES.difference(FIELD_ROLES), "heading", "cell", "gridcell", "columnheader", "rowheader", "row", "tooltip", "term",
]);

/** Containers whose content is no part of an ancestor's name. */
const APART_FROM_NAME = new Set(["menu", "tree", "dialog", "grid", "tablist", "toolbar", "navigation"]);

const ARIA_HIDDEN = "[aria-hidden=true i]";

/** An icon's tooltip is part of a name, but not that of these. */
const UNNAMED_TEXT = "code, del, em, ins, mark, s, strong, sub, sup, time";

/**
 * @typedef {object} Naming
 * @property {Element} subject the element being named
 * @property {boolean} [referenced] whether aria-labelledby led here
 * @property {boolean} [hidden] whether hidden content counts, as it does under a hidden label
 * @property {Element[]} [said] what aria-labelledby has led to, which is not said again
 */

/** @param {Element} element @param {string} role */
export function nameOf(element, role) {
  const naming = { subject: element };
  const fromContent = NAMED_BY_CONTENT.has(role) || element.localName === "summary";
  return (
    squeeze(statedName(element, naming)) ||
    (fromContent && squeeze(contentName(element, naming))) ||
    squeeze(element.getAttribute("title")) ||
    squeeze(placeholderOf(element))
  );
}

/** The name that the markup states outright, or "". @param {Element} element @param {Naming} naming @returns {string} */
export function statedName(element, naming) {
  if (!naming.referenced && element.hasAttribute("aria-labelledby")) {
    const labels = pointedTo(element, "aria-labelledby");
    const parts = labels.map((label) =>
      partName(label, { subject: naming.subject, referenced: true, hidden: !isRendered(label) || !!label.closest(ARIA_HIDDEN) }));
    if (parts.join("").trim()) {
      (naming.said ??= []).push(...labels);
      return parts.join(" ");
    }
  }
  return element.getAttribute("aria-label")?.trim() || nativeName(element, naming);
}

/** @param {Element} element @param {Naming} naming @returns {string} */
function nativeName(element, naming) {
  if (element === naming.subject && isLabelable(element)) {
    const text = tiedLabels(element).filter(isRendered).map((label) => statedName(label, naming) || contentName(label, naming)).join(" ");
    if (text.trim()) return text;
  }
  /** @param {string} selector */
  const childText = (selector) => {
    const child = element.querySelector(`:scope > ${selector}`);
    return child ? contentName(child, naming) : "";
  };
  switch (element.localName) {
    case "input":
      return inputName(/** @type {HTMLInputElement} */ (element));
    case "img":
    case "area":
      return element.getAttribute("alt") ?? "";
    case "optgroup":
    case "option":
      return element.getAttribute("label") ?? "";
    case "fieldset":
      return childText("legend");
    case "table":
      return childText("caption");
    default:
      return element instanceof SVGElement ? (element.querySelector(":scope > title")?.textContent ?? "") : "";
  }
}

/** @param {HTMLInputElement} input */
function inputName(input) {
  switch (input.type) {
    case "button":
      return input.value;
    case "submit":
      return input.getAttribute("value") ?? "Submit";
    case "reset":
      return input.getAttribute("value") ?? "Reset";
    case "image":
      return input.alt || input.value || input.title || "Submit";
    default:
      return "";
  }
}

/** What an element adds to the name of another. @param {Element} element @param {Naming} naming @returns {string} */
function partName(element, naming) {
  const role = roleOf(element);
  if (FIELD_ROLES.has(role) && element !== naming.subject) {
    const value = isSecret(element) ? "" : shownValue(element, role);
    if (value) return value;
  }
  if (element.localName === "img" && !role) return "";
  const isList = role === "listbox";
  const chosen = isList ? [...element.querySelectorAll("[aria-selected=true]")].map((option) => partName(option, naming)).join(" ") : "";
  const stated = chosen || (element.localName !== "slot" && statedName(element, naming));
  if (stated) return ` ${stated} `;
  const content = isList ? "" : contentName(element, naming);
  const titled = naming.referenced || (role && !element.matches(UNNAMED_TEXT)) ? element.getAttribute("title") : "";
  return content.trim() || !titled ? content : ` ${titled} `;
}

/** @param {Element} element @param {Naming} naming @param {boolean} [unseen] whether only what its descendants show again counts @returns {string} */
export function contentName(element, naming, unseen) {
  if (element.localName === "select" || element.localName === "textarea") return "";
  const generates = mayHaveGeneratedText(element);
  let name = generates ? generatedText(element, "::before") : "";
  const isLeaf = !element.firstElementChild && element.localName !== "slot" && !shadowOf(element);
  if (isLeaf && !unseen) name += inDrawnCase(element.textContent ?? "", element);
  for (const child of isLeaf ? [] : drawnChildren(element)) {
    if (child instanceof Text) {
      if (!unseen) name += inDrawnCase(child.data, element);
    } else if (child instanceof Element && !isLeftOut(child, naming)) {
      const { display, visibility } = styleOf(child);
      if (!naming.hidden && (display === "none" || child.matches(`${ARIA_HIDDEN}, [inert], rt`))) continue;
      const part = naming.hidden || visibility === "visible" ? partName(child, naming) : contentName(child, naming, true);
      const gap = (!isInline(display) || child.localName === "br") && (part || visibility === "visible") ? " " : "";
      name += gap + part + gap;
    }
  }
  return generates ? name + generatedText(element, "::after") : name;
}

/** @param {Element} child @param {Naming} naming */
function isLeftOut(child, { subject, referenced, said }) {
  if (child === subject || said?.includes(child) || NEVER_DRAWN.has(child.localName)) return true;
  const role = (!referenced && child.getAttribute("role")) || "";
  // A list in a label says its choice, unless it is the subject's own popup: that would rename it as it opens.
  if (role === "listbox") return subject.contains(child) || subject.matches("[role=combobox], [aria-haspopup], [aria-expanded]");
  return APART_FROM_NAME.has(role) || (role === "group" && (child.localName !== "div" || roleOf(subject) === "treeitem"));
}

/** @param {string} text @param {Element} parent */
export function inDrawnCase(text, parent) {
  const { textTransform } = styleOf(parent);
  if (textTransform === "capitalize") return text.replace(/(?<![\p{L}\p{N}'’])\p{Ll}/gu, (letter) => letter.toUpperCase());
  return textTransform === "uppercase" ? text.toUpperCase() : textTransform === "lowercase" ? text.toLowerCase() : text;
}
