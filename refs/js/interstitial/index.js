// Gathers the signs that a page stands in place of the one that was asked for. Go weighs them.

import "../core.js";
import { defineOp } from "../base/ops.js";
import { squeeze } from "../base/strings.js";
import { styleOf } from "../dom/boxes.js";
import { NAME_LIMIT } from "../dom/describe.js";
import { pageFacts, visibleFrames } from "../dom/frames.js";
import { frameIdOf, revealClosedRoots } from "../dom/inspection.js";
import { isVisible, UNSEEN } from "../dom/presence.js";
import { queryAll } from "../dom/queries.js";
import { CONTROL_SELECTOR } from "../dom/roles.js";
import { textOf } from "../dom/text.js";
import { closestDrawn, holds } from "../dom/tree.js";
import { INLINE, TextWalk } from "../dom/walk.js";
import { isBoilerplate } from "../model/landmarks.js";
import { modalLayers } from "../model/modal.js";
/** @import { Box } from "../dom/walk.js" */

const TEXT_LIMIT = 2500;
const CAPTCHA_SELECTOR = [
  "iframe[src*=captcha i]:not([src*='size=invisible'])", "iframe[src*='challenges.cloudflare']", "iframe[src*=arkoselabs]", "iframe[title*=captcha i]",
  ".g-recaptcha:not(button, input)", ".h-captcha:not(button, input)", ".cf-turnstile", "#px-captcha", "#challenge-form", "#challenge-stage",
  "img[src*=captcha i]", "input[name*=captcha i]",
].join();
const TYPED_FIELD = /^(text|email|tel|number|url|textarea)$/;
const IDENTITY_NAME = /user|e-?mail|login|identifier|account|one-time-code|otp/i;

defineOp("interstitial.signs", () => {
  const { body } = document;
  // Only a page with little in it is worth searching for shadow roots.
  const crowded = document.getElementsByTagName("*").length > 3000;
  const find = crowded ? (/** @type {string} */ selector) => [...document.querySelectorAll(selector)] : queryAll;
  const passwords = /** @type {HTMLInputElement[]} */ (find("input[type=password]").filter(isVisible));
  const modal = passwords.length || find("dialog[open], [aria-modal=true]").length ? modalLayers() : [];
  if (!body || (crowded && !passwords.length && !modal.length)) return { ordinary: true };
  const roots = modal.length ? modal : [body];
  /** @param {Element} element */
  const inFront = (element) => roots.some((root) => holds(root, element)) && isVisible(element);
  const text = roots.map((root) => textOf(root, TEXT_LIMIT)).join(" ");
  const password = passwords.filter(inFront).find((field) => isForLogin(field, passwords));
  if (text.length > TEXT_LIMIT && !password) return { ordinary: true };
  if (!text && !body.querySelector(CONTROL_SELECTOR)) revealClosedRoots();

  const fields = /** @type {HTMLInputElement[]} */ (find("input, textarea")).filter((field) => TYPED_FIELD.test(field.type) && inFront(field) && !field.matches(CAPTCHA_SELECTOR));
  const [heading] = ["h1", "h2, [role=heading]", "h3"].flatMap((selector) => find(selector).filter(inFront).slice(0, 1));
  const box = password && loginBox(password);
  const solved = find("[name$=captcha-response], [name=cf-turnstile-response]").some((field) => /** @type {HTMLInputElement} */ (field).value);
  return {
    ...pageFacts(),
    text,
    heading: heading ? textOf(heading, NAME_LIMIT) : "",
    modal: modal.length > 0,
    password: Boolean(password),
    aside: Boolean(box) && !modal.length && standsAside(/** @type {Element} */ (box)),
    besides: box && !modal.length ? textBesides(box) : 0,
    fields: fields.length,
    identity: fields.some((field) => IDENTITY_NAME.test([field.type, field.name, field.id, field.autocomplete].join())),
    captcha: !solved && find(CAPTCHA_SELECTOR).some((widget) => inFront(widget) && !widget.closest(".grecaptcha-badge")),
    empty: !text && !find(`${CONTROL_SELECTOR}, img, svg, canvas, video, audio, embed, object, iframe, frame`).some(isVisible) && document.contentType === "text/html",
    frames: text.length < 300 ? visibleFrames().filter((owner) => inFront(owner) && owner.clientHeight > 100).map(frameIdOf) : [],
  };
});

/** A form that asks for a password twice, or for a new one, signs up or changes it.
 * @param {HTMLInputElement} field @param {HTMLInputElement[]} all */
function isForLogin(field, all) {
  const repeated = all.some((other) => other !== field && other.form === field.form);
  return !repeated && (field.autocomplete !== "new-password" || /log.?in|sign.?in/i.test(location.pathname));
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
    if (!skipped && this.size <= 2 * TEXT_LIMIT) this.children(box);
  }

  /** @override @param {string} data */
  text(data) {
    this.size += squeeze(data).length;
  }
}
