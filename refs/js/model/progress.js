// Whether a page says that its content is on its way.

import { BUSY_WORDS } from "../base/lexicon.js";
import { endsWithPhrase } from "../base/phrases.js";
import { HINTED } from "../dom/hint-selectors.js";
import { isVisible } from "../dom/presence.js";
import { CONTROL_SELECTOR } from "../dom/roles.js";
import { textOf } from "../dom/text.js";

const BUSY_SELECTOR = `[aria-busy=true], [role=progressbar]:not([aria-valuenow]), progress:not([value]), ${HINTED.busy}`;

export function showsProgress() {
  if ([...document.querySelectorAll(BUSY_SELECTOR)].some(isVisible)) return true;
  const pieces = textOf(document.body, 2000).split(/…|\.\.\./);
  // Without an ellipsis, the words on a last button are an offer: "Meer laden".
  return pieces.slice(0, -1).some(endsBusy) || (endsBusy(pieces.at(-1) ?? "") && endsBusy(textOf(document.body, 2000, CONTROL_SELECTOR)));
}

/** @param {string} text */
function endsBusy(text) {
  return endsWithPhrase(text.slice(-40), BUSY_WORDS);
}
