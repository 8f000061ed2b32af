// Widgets that have no field's role, and are known only by how they are built or what they say.

import { hasWords, squeeze } from "../base/strings.js";
import { styleOf } from "../dom/boxes.js";
import { NAME_LIMIT } from "../dom/describe.js";
import { isMarkedAs } from "../dom/hints.js";
import { CONTROL_SELECTOR, informalRoles, isEditingHost, roleOf } from "../dom/roles.js";
import { textOf } from "../dom/text.js";
import { closestDrawn, drawnParent, pointedTo } from "../dom/tree.js";
import { RADIOS } from "../model/fields.js";
import { calendarGrids, fieldsWithin } from "./find.js";

/** The whole name of a button that can only be there to offer a choice. */
const MENU_NAME = /^(more|(open |show )?(\S+ ){0,2}(menu|actions|options)|(sort|order|group|filter) by\b.*|sort|men[üú]|aktionen|optionen|acciones|opciones|azioni|opzioni|ações|opções|acties|opties)$/i;
const MENU_GLYPH = /^[⋮⋯…☰]$|^\.{3}$|\p{L}.*[▾▼⌄⏷˅]$/u;
const COMMAND_NAME = /^\P{L}*(delete|remove|discard|destroy|erase|clear|reset|cancel|revoke|disable|archive|submit|save|send|apply|confirm|run|pay|buy|publish|log ?out|sign ?out|(de)?select all)\b/iu;

/** What an element without a field's role may yet be. @param {Element} element */
export function unmarkedKind(element) {
  if (element.matches("h1, h2, h3, h4, h5, h6, form, main, body, html")) return "";
  if (calendarGrids(element).length) return "calendar";
  const inside = fieldsWithin(element);
  if (closestDrawn(element, isEditingHost)) return "";
  if (inside.length > 1) return inside.every((each) => each.matches(RADIOS)) ? "radios" : "";
  const opens = element.matches("summary, [aria-haspopup]:not([aria-haspopup=false]), [aria-expanded], [popovertarget]");
  return opens || seemsToOpen(element) ? "dropdown" : "";
}

/** Whether it is safe to press an element in the hope of a list. A press that does something cannot be taken back. @param {Element} element */
function seemsToOpen(element) {
  const formal = element.matches(CONTROL_SELECTOR);
  const marked = [element, drawnParent(element)].some((each) => isMarkedAs(each, "dropdown"));
  // The words on a dropdown's own box are its value, which may be anything.
  if (marked && !formal && element.localName !== "li" && !isMarkedAs(element, "item")) return true;
  const name = squeeze(element.ariaLabel ?? textOf(element, NAME_LIMIT));
  if (COMMAND_NAME.test(name)) return false;
  if (marked) return true;
  if (formal) return isMenuButton(element, name);
  return informalRoles.has(element) || element.matches("[tabindex], [onclick]") || styleOf(element).cursor === "pointer";
}

/** @param {Element} control @param {string} name */
function isMenuButton(control, name) {
  const { form, type } = /** @type {HTMLButtonElement} */ (control);
  if (roleOf(control) !== "button" || (form && type !== "button")) return false;
  return MENU_NAME.test(name) || MENU_GLYPH.test(name) || isMarkedAs(control, "menuButton") ||
    pointedTo(control, "aria-controls").some((each) => each.matches("[role=menu], [role=listbox]")) || endsInCaret(control);
}

/** Whether a button's words are followed by a picture of a caret. A caret alone may mean "move down". @param {Element} button */
function endsInCaret(button) {
  const icon = [...button.querySelectorAll("svg")].at(-1);
  const [shape, ...others] = icon?.querySelectorAll("path:not([fill=none]), polyline, polygon") ?? [];
  if (!(shape instanceof SVGGeometryElement) || others.length || !hasWords(textOf(button))) return false;
  const [drawn, whole] = [shape.getBoundingClientRect(), button.getBoundingClientRect()];
  if (drawn.left < whole.left + whole.width / 2 || drawn.width < 1.4 * drawn.height) return false;
  const { x, y, width, height } = shape.getBBox();
  /** @param {number} across @param {number} down */
  const inked = (across, down) => shape.isPointInFill(new DOMPoint(x + across * width, y + down * height));
  return inked(0.15, 0.15) && inked(0.85, 0.15) && inked(0.5, 0.85) && !inked(0.15, 0.85) && !inked(0.85, 0.85);
}
