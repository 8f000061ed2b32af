// Hides secrets for the moment in which a picture or a PDF is made.

import { defineOp } from "../base/ops.js";
import { visibleFrameIds } from "../dom/frames.js";
import { queryAll } from "../dom/queries.js";
import { isSecret } from "../dom/secrets.js";

/** How to hide each text that drawnTexts gave, which are those not masked yet. @type {(() => void)[]} */
let maskers = [];
/** @type {(() => void)[]} */
const unmaskers = [];
/** @type {Set<Element>} */
const masked = new Set();

const SPREAD_TEXT_LIMIT = 1000;

/** @param {Element} element */
const holdsMasked = (element) => [...masked].some((each) => element.contains(each));

defineOp("picture.drawnTexts", () => {
  /** @type {[string, () => void][]} */
  const drawn = [[document.title, maskTitle]];
  // Children come first, so that no more is masked than must be.
  for (const element of queryAll("body *:not(script, style), body").toReversed()) {
    if (!(element instanceof HTMLElement || element instanceof SVGElement) || element.style.getPropertyValue("-webkit-text-security") === "disc") continue;
    const isField = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
    const text = isField ? element.value : [...element.childNodes].map((node) => (node instanceof Text ? node.data : "")).join("");
    if (isSecret(element)) maskText(element);
    else if (text.trim()) drawn.push([text, () => maskText(element)]);
    // Highlighting and line breaking spread one word over several elements.
    const whole = element.childNodes.length > 1 && element.childElementCount ? (element.textContent ?? "") : "";
    if (whole.trim() && whole.length <= SPREAD_TEXT_LIMIT && !holdsMasked(element)) drawn.push([whole, () => holdsMasked(element) || maskText(element)]);
    if (element instanceof HTMLAnchorElement && element.href) drawn.push([element.href, () => maskLink(element)]);
  }
  maskers = drawn.map(([, mask]) => mask);
  return { texts: drawn.map(([text]) => text), frames: visibleFrameIds() };
});

defineOp("picture.mask", ({ secret }) => {
  for (const index of secret) maskers[index]();
  maskers = [];
});

defineOp("picture.unmask", () => {
  for (const unmask of unmaskers.splice(0).reverse()) unmask();
  masked.clear();
});

/** Goes through the style object, which a content security policy allows. @param {HTMLElement | SVGElement} element */
function maskText(element) {
  if (element.matches("input[type=password]")) return;
  masked.add(element);
  const own = element.getAttribute("style");
  element.style.setProperty("-webkit-text-security", "disc", "important");
  unmaskers.push(() => {
    element.style.cssText = own ?? "";
    if (own === null && element.getAttribute("style") === "") element.removeAttribute("style");
  });
}

/** @param {HTMLAnchorElement} link */
function maskLink(link) {
  const own = link.getAttribute("href") ?? "";
  link.setAttribute("href", "about:blank");
  unmaskers.push(() => link.setAttribute("href", own));
}

function maskTitle() {
  const own = document.title;
  document.title = "***";
  unmaskers.push(() => (document.title = own));
}
