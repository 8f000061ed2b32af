// The controls that may log in or out, or send a login.

import { LOG_IN_WORDS, LOG_OUT_WORDS, LOGOUT_PATH_WORDS } from "../base/lexicon.js";
import { hasPhrase } from "../base/phrases.js";
import { squeeze, wording } from "../base/strings.js";
import { queryAll } from "../dom/queries.js";
import { isShown } from "../dom/surface.js";
import { captionOfButton } from "../dom/text.js";
import { focusedElement, inDocumentOrder } from "../dom/tree.js";

const BUTTON_SELECTOR = "button, input:is([type=submit], [type=button]), [role=button]";
const LOGIN_WORDS = `${LOG_IN_WORDS}|${LOG_OUT_WORDS}`;
const LONGEST_NAME = 60;
const BUTTONS_AFTER_FOCUS = 5;

/** Hidden ones too, as a way to log out is mostly in a closed menu. @param {(element: Element) => number} refOf */
export function controlFacts(refOf) {
  const focused = focusedElement();
  const all = inDocumentOrder(queryAll(`a, [role=link], [role=menuitem], [onclick], form[action], ${BUTTON_SELECTOR}`));
  const following = focused?.localName === "input" ? inDocumentOrder([focused, ...all]) : [];
  const afterFocus = following.slice(following.findIndex((each) => each === focused) + 1)
    .filter((each) => each.matches(BUTTON_SELECTOR) && isShown(each)).slice(0, BUTTONS_AFTER_FOCUS);
  return all.flatMap((control) => {
    const isForm = control.localName === "form";
    const name = isForm ? "" : wording(control.ariaLabel || squeeze(control.textContent) || captionOfButton(control) || (control.getAttribute("title") ?? ""));
    const target = control.getAttribute(isForm ? "action" : "href");
    const isNext = afterFocus.includes(control);
    if (!isNext && !(name.length < LONGEST_NAME && hasPhrase(name, LOGIN_WORDS)) && !hasPhrase(target, LOGOUT_PATH_WORDS)) return [];
    const url = target && URL.parse(target, document.baseURI)?.href;
    return { ref: isNext ? refOf(control) : 0, name, url, shown: !isForm && isShown(control), afterFocus: isNext, submits: control.matches("input[type=submit]") };
  });
}
