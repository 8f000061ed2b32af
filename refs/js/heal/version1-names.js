// Fingerprints of version 1 hold names by these rules, which differ from Chrome's in what a name leaves out.

import { squeeze } from "../base/strings.js";
import { styleOf } from "../dom/boxes.js";
import { generatedText } from "../dom/generated.js";
import { tiedLabels } from "../dom/labels.js";
import { inDrawnCase, statedName } from "../dom/names.js";
import { isInline, isRendered } from "../dom/presence.js";
import { FIELD_ROLES, roleOf } from "../dom/roles.js";
import { isSecret } from "../dom/secrets.js";
import { drawnChildren, pointedTo } from "../dom/tree.js";
import { shownValue } from "../dom/values.js";
import { NEVER_DRAWN } from "../dom/walk.js";

/** @typedef {{subject: Element, referenced?: boolean, hidden?: boolean}} Version1Naming */

const VERSION1_APART = ["menu", "tree", "listbox", "dialog", "grid", "tablist", "toolbar", "navigation"];

/** What an element's labels, or else its content, called it. @param {Element} subject */
export function version1Name(subject) {
  const naming = { subject };
  return squeeze(statedPart(subject, naming)) || (FIELD_ROLES.has(roleOf(subject)) ? "" : squeeze(contentPart(subject, naming)));
}

/** @param {Element} element @param {Version1Naming} naming @returns {string} */
function statedPart(element, naming) {
  const { subject } = naming;
  const referenced = (naming.referenced ? [] : pointedTo(element, "aria-labelledby"))
    .map((label) => anyPart(label, { subject, referenced: true, hidden: !isRendered(label) || label.matches("[aria-hidden=true]") }));
  const labels = (element === subject && !element.ariaLabel?.trim() ? tiedLabels(element) : [])
    .filter(isRendered).map((label) => statedPart(label, naming) || contentPart(label, naming));
  return referenced.join(" ").trim() || labels.join(" ").trim() || statedName(element, { subject: document.documentElement, referenced: true });
}

/** @param {Element} element @param {Version1Naming} naming @returns {string} */
function anyPart(element, naming) {
  const role = roleOf(element);
  const value = FIELD_ROLES.has(role) && element !== naming.subject && !isSecret(element) && shownValue(element, role);
  if (value) return value;
  const stated = element.localName === "img" && !role ? "" : statedPart(element, naming);
  if (stated) return ` ${stated} `;
  const content = contentPart(element, naming);
  const title = (role || naming.referenced) && element.getAttribute("title");
  return content.trim() || !title ? content : ` ${title} `;
}

/** @param {Element} element @param {Version1Naming} naming @returns {string} */
function contentPart(element, naming) {
  if (element.matches("select, textarea")) return "";
  const parts = drawnChildren(element).map((child) => {
    if (child instanceof Text) return inDrawnCase(child.data, element);
    if (!(child instanceof Element) || child === naming.subject || NEVER_DRAWN.has(child.localName)) return "";
    const { display, visibility } = styleOf(child);
    const role = child.getAttribute("role") ?? "";
    if (!naming.hidden && (display === "none" || visibility !== "visible" || child.matches("[aria-hidden=true]"))) return "";
    if (!naming.referenced && (VERSION1_APART.includes(role) || (role === "group" && child.localName !== "div"))) return "";
    return isInline(display) && child.localName !== "br" ? anyPart(child, naming) : ` ${anyPart(child, naming)} `;
  });
  return generatedText(element, "::before") + parts.join("") + generatedText(element, "::after");
}
