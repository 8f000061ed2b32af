// The bundle that gathers all that a page shows of a login or a challenge. internal/login weighs it.

import "../core.js";
import { defineOp } from "../base/ops.js";
import { revealClosedRoots } from "../dom/closed-roots.js";
import { NAME_LIMIT } from "../dom/describe.js";
import { pageFacts, visibleFrames } from "../dom/frames.js";
import { frameIdOf } from "../dom/inspection.js";
import { isVisible } from "../dom/presence.js";
import { queryAll } from "../dom/queries.js";
import { CONTROL_SELECTOR } from "../dom/roles.js";
import { textOf } from "../dom/text.js";
import { holds } from "../dom/tree.js";
import { modalLayers } from "../model/modal.js";
import { withRef } from "../model/refs.js";
import { controlFacts } from "./controls.js";
import { fieldFacts } from "./fields.js";

const TEXT_LIMIT = 2500;
const NOTICE_LIMIT = 300;
const NOTICES = 10;
const CAPTCHA_SELECTOR = [
  "iframe[src*=captcha i]:not([src*='size=invisible'])", "iframe[src*='challenges.cloudflare']", "iframe[src*=arkoselabs]", "iframe[title*=captcha i]",
  ".g-recaptcha:not(button, input)", ".h-captcha:not(button, input)", ".cf-turnstile", "#px-captcha", "#challenge-form", "#challenge-stage",
  "img[src*=captcha i]", "input[name*=captcha i]",
].join();

defineOp("login.sight", ({ refs }) => {
  const { body } = document;
  const facts = { ...pageFacts(), language: document.documentElement?.getAttribute("lang"), loading: document.readyState === "loading" };
  if (!body) return facts;
  revealClosedRoots();
  const modal = modalLayers();
  const roots = modal.length ? modal : [body];
  /** @param {Element} element */
  const inFront = (element) => roots.some((root) => holds(root, element)) && isVisible(element);
  /** @param {Element} element */
  const refOf = (element) => (refs ? withRef(element).ref : 0);
  const text = roots.map((root) => textOf(root, TEXT_LIMIT)).join(" ");
  const [heading] = ["h1", "h2, [role=heading]", "h3"].flatMap((selector) => queryAll(selector).find(inFront) ?? []);
  const solved = queryAll("[name$=captcha-response], [name=cf-turnstile-response]").some((field) => /** @type {HTMLInputElement} */ (field).value);
  return {
    ...facts,
    modal: modal.length > 0,
    text,
    heading: heading && textOf(heading, NAME_LIMIT),
    notices: queryAll("[role=alert], [class*=error]").filter(inFront).map((notice) => textOf(notice, NOTICE_LIMIT))
      .filter((notice) => notice && notice.length < NOTICE_LIMIT).slice(0, NOTICES),
    fields: fieldFacts(queryAll("input, textarea").filter((field) => inFront(field) && !field.matches(CAPTCHA_SELECTOR)), modal.length > 0, refOf),
    controls: controlFacts(refOf),
    captcha: !solved && queryAll(CAPTCHA_SELECTOR).some((widget) => inFront(widget) && !widget.closest(".grecaptcha-badge")),
    empty: !text && !queryAll(`${CONTROL_SELECTOR}, img, svg, canvas, video, audio, embed, object, iframe, frame`).some(isVisible) && document.contentType === "text/html",
    frames: visibleFrames().filter((owner) => inFront(owner) && owner.clientHeight > 100).map(frameIdOf),
  };
});
