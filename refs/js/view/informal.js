// What a person can operate although its markup does not say so: by its cursor, its listeners or its attributes.

import { hasWords, squeeze } from "../base/strings.js";
import { fillsViewport, styleOf } from "../dom/boxes.js";
import { describe, NAME_LIMIT } from "../dom/describe.js";
import { listenersOf, LISTENS_FOR_DOUBLE_CLICK, LISTENS_FOR_DRAG, LISTENS_FOR_PRESS } from "../dom/inspection.js";
import { nameOf } from "../dom/names.js";
import { isRendered } from "../dom/presence.js";
import { CONTROL_SELECTOR, GAUGE_ROLES, informalRoles } from "../dom/roles.js";
import { holds, rootOf } from "../dom/tree.js";
import { shownValue } from "../dom/values.js";
import { ROW_SELECTOR } from "../model/rows.js";
import { itemsOf } from "./lines.js";
/** @import { Line, LineWriter, Mark } from "./lines.js" */

const INFORMAL_TEXT_LIMIT = 300;

/**
 * @typedef {object} Informal
 * @property {string} role
 * @property {boolean} certain false for a mere listener, which may be there on behalf of descendants
 */

/**
 * @param {Element} element @param {string} role
 * @param {boolean} pointsHere whether the pointer cursor starts at this element
 * @returns {Informal | undefined}
 */
export function informalRoleOf(element, role, pointsHere) {
  const listens = listenersOf(element);
  const draggable = element.getAttribute("draggable") === "true";
  const tabStop = element.getAttribute("tabindex");
  const isCell = role === "gridcell" && (tabStop !== null || element.hasAttribute("aria-selected"));
  if ((GAUGE_ROLES.has(role) && shownValue(element, role)) || (element.hasAttribute("aria-sort") && !element.querySelector(CONTROL_SELECTOR))) return { role, certain: true };
  if (!listens && !pointsHere && !draggable && !isCell && tabStop !== "0") return undefined;
  if (element === document.body || element === document.documentElement) return undefined;
  if (!pointsHere && listensInVain(element)) return undefined;
  if (draggable || listens === LISTENS_FOR_DRAG) return { role: "draggable", certain: draggable };
  if (listens & LISTENS_FOR_DOUBLE_CLICK && !(listens & LISTENS_FOR_PRESS) && !pointsHere) {
    return { role: "dblclickable", certain: true };
  }
  if (isCell) return { role, certain: false };
  // A menu's separators can take the focus too.
  const isBare = !element.firstElementChild && !hasWords(nameOf(element, "button")) && element.closest("[role=menu], [role=menubar], [role=listbox], [role=toolbar]");
  if (!listens && !pointsHere) return role === "tabpanel" || element.localName === "pre" || isBare ? undefined : { role: "focusable", certain: false };
  return { role: "clickable", certain: pointsHere || element.matches(ROW_SELECTOR) };
}

/** A label listens only to focus its field, and text that lets the pointer through hears nothing. @param {Element} element */
function listensInVain(element) {
  if (!element.firstElementChild && styleOf(element).pointerEvents === "none") return true;
  const id = element.getAttribute("id");
  if (!id) return false;
  return element.localName === "label" ||
    (element.childElementCount < 2 && rootOf(element).querySelector(`[role=combobox][aria-labelledby~="${CSS.escape(id)}"]`) !== null);
}

/**
 * Gives a ref to such an element once its content is known, unless that would offer one thing twice.
 * @param {LineWriter} page @param {Mark} mark @param {Element} element @param {Informal} informal @param {number} depth
 */
export function offerInformal(page, mark, element, { role, certain }, depth) {
  const inline = page.isInline(mark);
  if (!inline) page.endLine();
  // A line that began before the element is not its own.
  const start = mark.lines + (!inline && mark.line && page.lines[mark.lines] === mark.line ? 1 : 0);
  const lines = inline ? [] : page.lines.slice(start);
  if (!certain && lines.some((line) => itemsOf(line).length)) return;
  const parts = inline ? (page.open?.parts.slice(mark.parts) ?? []) : lines.flatMap((line) => line.parts);
  const text = squeeze(parts.filter((part) => typeof part === "string").join(" "));
  const inner = parts.filter((part) => typeof part !== "string");

  if (inner.length && (!certain || (!hasWords(text) && role !== "draggable"))) return;
  // The box around a dropdown's or slider's input is that control.
  if (inner.length === 1 && /combobox|slider/.test(inner[0].control.role) && text.length <= NAME_LIMIT) return;
  if (!certain && offerChildren(page, start, element, lines, role)) return;
  if (!certain && (text.length > INFORMAL_TEXT_LIMIT || fillsViewport(element))) return;

  informalRoles.set(element, role);
  const item = { element, control: describe(element) };
  // Its name says its text, unless that was too long or the name comes from elsewhere.
  const said = text.length <= NAME_LIMIT && parts.every((part) => typeof part !== "string" || item.control.name.includes(squeeze(part))) &&
    !lines.some((line) => line.opens);
  const rest = said ? inner : parts;
  if (inline) {
    page.open?.parts.splice(mark.parts);
    page.item(item, element, depth);
    page.open?.parts.push(...rest);
  } else {
    page.lines.splice(start, said ? lines.length : 0, { node: element, depth, parts: said ? [item, ...rest] : [item] });
  }
}

/**
 * A list that listens on behalf of its items: the items are what a person presses.
 * @param {LineWriter} page @param {number} start @param {Element} list @param {Line[]} lines @param {string} role
 */
function offerChildren(page, start, list, lines, role) {
  const items = [...((list instanceof HTMLTableElement && list.tBodies[0]) || list).children].filter(isRendered);
  const alike = items.length > 1 && items.every((item) => item.localName === items[0].localName) &&
    (items[0].matches(ROW_SELECTOR) || (items.length > 2 && items.every((item) => item.classList[0] === items[0].classList[0])));
  if (!alike || lines.length < items.length || items[0].localName === "p") return false;
  const offered = items.map((element) => {
    informalRoles.set(element, role);
    return { node: element, depth: lines[0].depth, whole: true, parts: [{ element, control: describe(element) }] };
  });
  if (offered.some((line) => line.parts[0].control.name.endsWith("…"))) return false;
  page.lines.length = start;
  for (const line of [...lines.filter((each) => !holds(items[0].parentElement ?? list, each.node)), ...offered]) page.lines.push(line);
  return true;
}
