// Widgets that have no field's role, and are known only by how they are built or what they say.

import { hasWords, squeeze } from "../base/strings.js";
import { LIBRARY } from "../dom/adapters.js";
import { styleOf } from "../dom/boxes.js";
import { NAME_LIMIT } from "../dom/describe.js";
import { isMarkedAs } from "../dom/hints.js";
import { isVisible } from "../dom/presence.js";
import { CONTROL_SELECTOR, destinationOf, informalRoles, isEditingHost, roleOf } from "../dom/roles.js";
import { textOf } from "../dom/text.js";
import { closestDrawn, drawnParent, pointedTo, rootOf } from "../dom/tree.js";
import { kindOf, RADIOS } from "../model/fields.js";
import { calendarGrids, fieldsWithin } from "./find.js";

const MENU_GLYPH = /^[⋮⋯…☰]$|^\.{3}$|\p{L}.*[▾▼⌄⏷˅]$|^[▾▼⌄⏷˅].*\p{L}/u;
const CALENDAR_GLYPH = /[📅📆🗓]/u;
const STATED_OPENER = "summary, [role=combobox], [aria-haspopup]:not([aria-haspopup=false]), [aria-expanded], [popovertarget]";
const GRID_PARTS = "td, th, tr, [role=gridcell], [role=cell], [role=row], [role=grid], [role=treegrid], [role=columnheader], [role=rowheader]";

/** What an element without a field's role may yet be. Go has the last word on a dropdown. @param {Element} element */
export function unmarkedKind(element) {
  if (element.matches("h1, h2, h3, h4, h5, h6, form, main, body, html")) return "";
  if (calendarGrids(element).length) return "calendar";
  const inside = fieldsWithin(element);
  if (closestDrawn(element, isEditingHost)) return "";
  if (element.matches(GRID_PARTS) && !element.ariaHasPopup) return "";
  if (inside.length > 1) return inside.every((each) => each.matches(RADIOS)) ? "radios" : inside.every((each) => kindOf(each) === "toggle") ? "checkboxes" : "";
  return evidenceOfOpening(element) ? "dropdown" : "";
}

/** How a dropdown or a menu is opened. @param {Element} element @returns {go.forms.Opener} */
export function openerFacts(element) {
  const menu = closestDrawn(element, (each) => each.matches("[role=menu], [role=menubar]"));
  const hasOwnAction = /^menuitem/.test(roleOf(element)) || Boolean(destinationOf(element));
  const hidesList = [element.nextElementSibling, ...element.children].some((each) => each?.matches("ul, [role=menu]") && !isVisible(each));
  const sideways = styleOf(element).direction === "rtl" ? "ArrowLeft" : "ArrowRight";
  return {
    evidence: evidenceOfOpening(element),
    hover: hasOwnAction || (hidesList && element.closest("li, nav") !== null),
    key: menu && hasOwnAction ? (roleOf(menu) === "menu" ? sideways : "ArrowDown") : "",
    click: !hasOwnAction || element.hasAttribute("aria-expanded"),
  };
}

/**
 * Why an element may be pressed in the hope of a list: the markup has "stated" it, there is a "sign" of it, or it is a
 * button whose "name" alone could tell. A press that does something cannot be taken back.
 * @param {Element} element
 */
function evidenceOfOpening(element) {
  if (element.matches(STATED_OPENER)) return "stated";
  const formal = element.matches(CONTROL_SELECTOR);
  const marked = boxesOfWidget(element).some((each) => isMarkedAs(each, "dropdown"));
  if (isMarkedAs(element, "item") && !element.querySelector("ul") && !element.nextElementSibling?.matches("ul")) return "";
  // The words on a dropdown's own box are its value, which may be anything.
  if (marked) return formal || element.localName === "li" ? "sign" : "stated";
  const { form, type } = /** @type {HTMLButtonElement} */ (element);
  const isButton = roleOf(element) === "button" && !(form && type !== "button");
  if (formal ? !isButton : !(informalRoles.has(element) || element.matches("[tabindex], [onclick]") || styleOf(element).cursor === "pointer")) return "";
  const name = squeeze(element.ariaLabel ?? textOf(element, NAME_LIMIT));
  const hasSign = MENU_GLYPH.test(name) || isMarkedAs(element, "menuButton") || promisesCalendar(element) || endsInCaret(element) || hasStyledCaret(element) ||
    pointedTo(element, "aria-controls").some((each) => each.matches("[role=menu], [role=listbox]")) || (!formal && isBuiltAsField(element));
  return hasSign ? "sign" : "name";
}

/** An element and its parent, and the same for the component that draws it. @param {Element} element */
function boxesOfWidget(element) {
  const { host } = /** @type {Partial<ShadowRoot>} */ (rootOf(element));
  const isWhole = host && textOf(host) === textOf(element) && host.hasAttribute("slot");
  return [element, drawnParent(element), ...(isWhole ? [host, host.parentElement] : [])];
}

/** Whether a box has what stands with a dropdown: a label, a hidden list, or an input that carries its value. @param {Element} box */
function isBuiltAsField(box) {
  const parts = [box.previousElementSibling, box.nextElementSibling, ...box.children].filter((each) => each !== null);
  return box.hasAttribute("aria-labelledby") || parts.some((part) => part.matches("label, select, input[type=hidden]") ||
    (!isVisible(part) && textOf(part) !== "" && (part.childElementCount > 1 || part.matches("ul, [role=listbox], [role=menu]"))));
}

/** @param {Element} element */
export function promisesCalendar(element) {
  const icons = roleOf(element) === "button" ? [...element.querySelectorAll("[class]")].slice(0, 3) : [];
  return [element, drawnParent(element), ...icons].some((each) => isMarkedAs(each, "datePicker") || each?.matches(LIBRARY.datePicker)) ||
    /^(dialog|grid)$/.test(element.ariaHasPopup ?? "") || (roleOf(element) === "button" && CALENDAR_GLYPH.test(textOf(element, NAME_LIMIT)));
}

/** Whether a button's words are followed by a picture of a caret. A caret alone may mean "move down". @param {Element} button */
function endsInCaret(button) {
  const icon = [...button.querySelectorAll("svg")].at(-1);
  const [shape, ...others] = icon?.querySelectorAll("path:not([fill=none]), polyline, polygon") ?? [];
  if (!(shape instanceof SVGGeometryElement) || others.length || !hasWords(textOf(button))) return false;
  const [drawn, whole] = [shape.getBoundingClientRect(), button.getBoundingClientRect()];
  const isRightOfMiddle = drawn.left >= whole.left + whole.width / 2;
  if (isRightOfMiddle === (styleOf(button).direction === "rtl") || drawn.width < 1.4 * drawn.height) return false;
  const { x, y, width, height } = shape.getBBox();
  /** @param {number} across @param {number} down */
  const inked = (across, down) => shape.isPointInFill(new DOMPoint(x + across * width, y + down * height));
  return inked(0.15, 0.15) && inked(0.85, 0.15) && inked(0.5, 0.85) && !inked(0.15, 0.85) && !inked(0.85, 0.85);
}

/** Whether a caret is drawn beside a button's words by its style: a glyph, an icon font, or a triangle of borders. @param {Element} button */
function hasStyledCaret(button) {
  const icons = [...button.querySelectorAll("i, b, span")].filter((each) => !hasWords(each.textContent ?? "")).slice(-2);
  /** @param {CSSStyleDeclaration} style */
  const pointsDown = (style) => /[▾▼⌄⏷˅]/.test(style.content) ||
    (parseFloat(style.borderTopWidth) > 2 && !parseFloat(style.borderBottomWidth) && parseFloat(style.borderLeftWidth) > 2 && style.borderLeftColor === "rgba(0, 0, 0, 0)");
  return hasWords(textOf(button)) && (pointsDown(getComputedStyle(button, "::after")) ||
    icons.some((icon) => pointsDown(styleOf(icon)) || /(caret|chevron|angle)-down/.test(icon.getAttribute("class") ?? "")));
}
