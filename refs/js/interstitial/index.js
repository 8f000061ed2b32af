// A quick look at a new page, from which Go tells whether it is worth the login bundle's full one.

import "../core.js";
import { defineOp } from "../base/ops.js";
import { pageFacts } from "../dom/frames.js";
import { isVisible } from "../dom/presence.js";
import { queryAll } from "../dom/queries.js";
import { textOf } from "../dom/text.js";
import { modalLayers } from "../model/modal.js";

const TEXT_LIMIT = 2500;

defineOp("interstitial.glance", () => {
  // Only a page with little in it is worth searching for shadow roots.
  const crowded = document.getElementsByTagName("*").length > 3000;
  const find = crowded ? (/** @type {string} */ selector) => [...document.querySelectorAll(selector)] : queryAll;
  if (find("input[type=password]").some(isVisible)) return { suspect: true };
  const modal = find("dialog[open], [aria-modal=true]").length ? modalLayers() : [];
  if (!document.body || (crowded && !modal.length)) return {};
  const text = (modal.length ? modal : [document.body]).map((root) => textOf(root, TEXT_LIMIT)).join(" ");
  if (text.length > TEXT_LIMIT) return {};
  return { ...pageFacts(), text, suspect: !text || find("iframe, frame, [class*=captcha i], [id*=captcha i], [src*=captcha i], [name*=captcha i], .cf-turnstile, [id^=challenge]").some(isVisible) };
});
