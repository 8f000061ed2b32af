// Whether a page shows only a promise of content.

import { HINTED } from "../dom/hints.js";
import { isVisible } from "../dom/presence.js";
import { textOf } from "../dom/text.js";

const BUSY_SELECTOR = `[aria-busy=true], [role=progressbar]:not([aria-valuenow]), progress:not([value]), ${HINTED.busy}`;

export function isBlank() {
  const { body } = document;
  return !body || (!textOf(body, 1) && !body.querySelector("input, canvas, iframe, img, video, svg, embed"));
}

export function showsProgress() {
  if ([...document.querySelectorAll(BUSY_SELECTOR)].some(isVisible)) return true;
  return /\b(loading|saving|searching|sending|please wait)(…|\.\.\.|$)/i.test(textOf(document.body, 2000));
}
