// Accessible names, by the W3C's algorithm as Chrome applies it.

import { squeeze } from "../base/strings.js";
import { styleOf } from "./boxes.js";
import { generatedText, mayHaveGeneratedText } from "./generated.js";
import { isLabelable, tiedLabels } from "./labels.js";
import { isInline, isRendered } from "./presence.js";
import { FIELD_ROLES, roleOf } from "./roles.js";
import { isSecret } from "./secrets.js";
import { drawnChildren, pointedTo, shadowOf } from "./tree.js";
import { placeholderOf, shownValue } from "./values.js";
import { NEVER_DRAWN } from "./walk.js";

const NAMED_BY_CONTENT = new Set([
  "button", "link", "checkbox", "radio", "switch", "menuitem", "menuitemcheckbox", "menuitemradio", "option", "tab",
  "treeitem", "heading", "cell", "gridcell", "columnheader", "rowheader", "row", "tooltip",
]);

/** Containers whose content is no part of an ancestor's name. */
const APART_FROM_NAME = new Set(["menu", "tree", "listbox", "dialog", "grid", "tablist", "toolbar", "navigation"]);

/**
 * @typedef {object} Naming
 * @property {Element} subject the element being named
 * @property {boolean} [referenced] whether aria-labelledby led here
 * @property {boolean} [hidden] whether hidden content counts, as it does under a hidden label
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
    const parts = pointedTo(element, "aria-labelledby").map((label) =>
      partName(label, { subject: naming.subject, referenced: true, hidden: !isRendered(label) || isAriaHidden(label) }));
    if (parts.join("").trim()) return parts.join(" ");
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
  const decorative = element.localName === "img" && !role;
  const stated = decorative ? "" : statedName(element, naming);
  if (stated) return ` ${stated} `;
  const content = contentName(element, naming);
  const titled = role || naming.referenced ? element.getAttribute("title") : "";
  return content.trim() || !titled ? content : ` ${titled} `;
}

/** @param {Element} element @param {Naming} naming @returns {string} */
export function contentName(element, naming) {
  if (element.localName === "select" || element.localName === "textarea") return "";
  const generates = mayHaveGeneratedText(element);
  let name = generates ? generatedText(element, "::before") : "";
  const isLeaf = !element.firstElementChild && element.localName !== "slot" && !shadowOf(element);
  if (isLeaf) name += inDrawnCase(element.textContent ?? "", element);
  for (const child of isLeaf ? [] : drawnChildren(element)) {
    if (child instanceof Text) {
      name += inDrawnCase(child.data, element);
    } else if (child instanceof Element && child !== naming.subject && !NEVER_DRAWN.has(child.localName)) {
      const { display, visibility } = styleOf(child);
      if (!naming.hidden && (display === "none" || visibility !== "visible" || isAriaHidden(child))) continue;
      const stated = child.getAttribute("role") ?? "";
      if (!naming.referenced && (APART_FROM_NAME.has(stated) || (stated === "group" && child.localName !== "div"))) continue;
      const gap = !isInline(display) || child.localName === "br" ? " " : "";
      name += gap + partName(child, naming) + gap;
    }
  }
  return generates ? name + generatedText(element, "::after") : name;
}

/** @param {string} text @param {Element} parent */
function inDrawnCase(text, parent) {
  const { textTransform } = styleOf(parent);
  if (textTransform === "capitalize") return text.replace(/(?<![\p{L}\p{N}'’])\p{Ll}/gu, (letter) => letter.toUpperCase());
  return textTransform === "uppercase" ? text.toUpperCase() : textTransform === "lowercase" ? text.toLowerCase() : text;
}

/** @param {Element} element */
function isAriaHidden(element) {
  return element.getAttribute("aria-hidden") === "true";
}
