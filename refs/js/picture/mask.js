// Hides secrets for the moment in which a picture or a PDF is made.

import { defineOp } from "../base/ops.js";
import { visibleFrameIds } from "../dom/frames.js";
import { queryAll } from "../dom/queries.js";
import { isSecret } from "../dom/secrets.js";

/** How to hide each text that drawnTexts gave. @type {(() => void)[]} */
let maskers = [];
/** @type {(() => void)[]} */
const unmaskers = [];

defineOp("picture.drawnTexts", () => {
  /** @type {[string, () => void][]} */
  const drawn = [[document.title, maskTitle]];
  for (const element of queryAll("body *:not(script, style), body")) {
    if (!(element instanceof HTMLElement || element instanceof SVGElement)) continue;
    const isField = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
    const text = isField ? element.value : [...element.childNodes].map((node) => (node instanceof Text ? node.data : "")).join("");
    if (isSecret(element)) maskText(element);
    else if (text.trim()) drawn.push([text, () => maskText(element)]);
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
});

/** Goes through the style object, which a content security policy allows. @param {HTMLElement | SVGElement} element */
function maskText(element) {
  if (element.matches("input[type=password]")) return;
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
