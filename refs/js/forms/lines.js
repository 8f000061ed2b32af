// Puts many lines into a field at once. The browser by itself lays the field out again after each line.

import { whenActionEnds } from "../act/action.js";
import { defineOp } from "../base/ops.js";
import { LIBRARY } from "../dom/adapters.js";
import { styleOf } from "../dom/boxes.js";
import { focusedElement, holds } from "../dom/tree.js";
import { elementOf } from "../model/refs.js";
import { pasteText } from "./editors.js";

defineOp("forms.expectLines", ({ ref }) => {
  const field = elementOf(ref);
  const listening = new AbortController();
  whenActionEnds(() => listening.abort());
  // This event comes only if no editor has taken the text at beforeinput, and the window is the last to hear it.
  addEventListener("textInput", (event) => {
    listening.abort();
    if (!event.isTrusted || event.defaultPrevented || !holds(field, focusedElement())) return;
    const insert = field.matches(LIBRARY.pasteOnly) ? pasteText : insertAsMarkup;
    if (insert(field, /** @type {InputEvent} */ (event).data ?? "")) event.preventDefault();
  }, { signal: listening.signal });
});

/** Unlike a change of the DOM, the command can be undone, and fires input and later change. @param {Element} field @param {string} text */
function insertAsMarkup(field, text) {
  const markup = asTrusted(markupFor(field, text));
  return Boolean(markup && document.execCommand("insertHTML", false, markup));
}

/** @type {{createHTML: (markup: string) => string} | undefined} */
let policy;

/** For a page that demands Trusted Types. One that also names its policies gets the lines one by one. @param {string} markup */
function asTrusted(markup) {
  try {
    policy ??= Reflect.get(window, "trustedTypes").createPolicy("tabwire", { createHTML: String });
    return policy?.createHTML(markup);
  } catch {
    return undefined;
  }
}

/** What typing the text would make. @param {Element} field @param {string} text */
function markupFor(field, text) {
  const escaped = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  if (field instanceof HTMLTextAreaElement) return escaped;
  const keepsSpaces = /^(pre|break-spaces)/.test(styleOf(field).whiteSpace);
  const tag = field.querySelector("p") ? "p" : "div";
  const spaced = keepsSpaces ? escaped : escaped.replace(/(?<=^|[ \t]) | (?=$|\t)/gm, "&nbsp;").replace(/\t+/g, '<span style="white-space:pre">$&</span>');
  const lines = spaced.split("\n").map((line) => `<${tag}>${line || "<br>"}</${tag}>`).join("");
  // Blocks that land in a paragraph are moved out of it one by one, with a layout for each.
  return tag === "p" ? `<div>${lines}</div>` : lines;
}
