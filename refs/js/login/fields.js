// The fields that a login may be typed into.

import { squeeze } from "../base/strings.js";
import { styleOf } from "../dom/boxes.js";
import { absenceInside, absenceOf, TRANSPARENT, UNSEEN } from "../dom/presence.js";
import { closestDrawn, focusedElement, inDocumentOrder } from "../dom/tree.js";
import { INLINE, TextWalk } from "../dom/walk.js";
import { isBoilerplate } from "../model/main-content.js";
/** @import { Box } from "../dom/walk.js" */

const TYPED_FIELD = /^(text|email|tel|number|url|password|textarea)$/;
const MOST_FIELDS = 100;
const CONTENT_LIMIT = 5000;

/** @param {Element[]} inputs @param {boolean} inModal @param {(element: Element) => number} refOf */
export function fieldFacts(inputs, inModal, refOf) {
  const typed = /** @type {HTMLInputElement[]} */ (inDocumentOrder(inputs)).filter((field) => TYPED_FIELD.test(field.type));
  const fields = typed.filter((field, index) => index < MOST_FIELDS || field.type === "password" || field.form?.querySelector("[type=password]"));
  const forms = [null, ...fields.map((field) => field.form)];
  return fields.map((field) => {
    const decoy = isDecoy(field);
    const box = field.type === "password" && !inModal && !decoy ? loginBox(field) : undefined;
    return {
      ref: decoy ? 0 : refOf(field), type: field.type, name: field.name, id: field.id, autocomplete: field.getAttribute("autocomplete"),
      numeric: field.getAttribute("inputmode") === "numeric", maxLength: field.maxLength, form: forms.indexOf(field.form), focused: field === focusedElement(),
      decoy, aside: box && standsAside(box), besides: box && textBesides(box),
    };
  });
}

/** A field is there for a person only if what they type in it would be. @param {Element} field */
function isDecoy(field) {
  const transparent = closestDrawn(field, (box) => absenceInside(box, styleOf(box), true, 0, TRANSPARENT));
  return Boolean(absenceOf(field) || absenceInside(field, styleOf(field), false, 0, UNSEEN) || transparent ||
    field.matches("[aria-hidden=true], [aria-hidden=true] [tabindex='-1'], [inert], [inert] *"));
}

/** The smallest box that holds a password field and its button. @param {HTMLInputElement} field */
function loginBox(field) {
  const box = closestDrawn(field, (each) => each.querySelector("button, [type=submit], [role=button]") || each === field.form);
  return box && box !== document.body && box !== document.documentElement ? box : field;
}

/** Whether a box is in a header, a sidebar or a corner. @param {Element} box */
function standsAside(box) {
  return closestDrawn(box, (each) => {
    if (each.matches("header, footer, nav, aside, [role=banner], [role=complementary]")) return true;
    const { position, float } = styleOf(each);
    const { left, right } = each.getBoundingClientRect();
    return (float !== "none" || position === "absolute" || position === "fixed") && (left > innerWidth / 2 || right < innerWidth / 2);
  }) !== null;
}

/** How much the page has to say outside its side parts and one box. @param {Element} box */
function textBesides(box) {
  const walk = new ContentWalk(box);
  walk.visit(document.body);
  return walk.size;
}

/** @extends {TextWalk<void>} */
class ContentWalk extends TextWalk {
  size = 0;

  /** @param {Element} omitted */
  constructor(omitted) {
    super(UNSEEN, document.body);
    this.omitted = omitted;
  }

  /** @override @param {Box} box */
  element(box) {
    const skipped = box.element === this.omitted || (box.flow !== INLINE && box.element !== document.body && isBoilerplate(box.element, document.body));
    if (!skipped && this.size <= CONTENT_LIMIT) this.children(box);
  }

  /** @override @param {string} data */
  text(data) {
    this.size += squeeze(data).length;
  }
}
