// Finds the text that a field has handed to the page around it, as a tag input does.

import { whenActionEnds } from "../act/action.js";
import { includesText } from "../base/compare.js";
import { defineOp } from "../base/ops.js";
import { hasWords, squeeze } from "../base/strings.js";
import { followChanges } from "../dom/changes.js";
import { textOf } from "../dom/text.js";
import { drawnChildren, drawnParent, holds } from "../dom/tree.js";
import { kindOf } from "../model/fields.js";
import { entriesByRef } from "../model/refs.js";
import { fieldNow } from "./held.js";
import { floatingBox, textsWithin } from "./lists.js";
import { heldText } from "./value.js";

const LEVELS = 4;
const MOST_ELEMENTS = 300;

/** What stood around each field before its input. @type {WeakMap<object, string>} */
const surroundings = new WeakMap();

/** @param {Element} field */
function boxAround(field) {
  let box = field;
  for (let level = 0, next = drawnParent(box); next && level < LEVELS; level++, next = drawnParent(box)) {
    if (next === document.documentElement || next.getElementsByTagName("*").item(MOST_ELEMENTS)) break;
    box = next;
  }
  return box;
}

/** @param {number} ref @param {Element} field */
export function rememberSurroundings(ref, field) {
  surroundings.set(entriesByRef.get(ref) ?? {}, textOf(boxAround(field)));
}

/** @param {Element} element */
function ownText(element) {
  return squeeze(drawnChildren(element).map((node) => (node instanceof Text ? node.data : " ")).join("").replace(/(?![ -~])[\p{So}\p{Sm}\p{Co}]\s*$/u, ""));
}

/** The text that an Enter may hand to the page, and whether that has been drawn since. @type {{field: Element, text: string, count: number, drawn?: boolean} | undefined} */
let handed;

followChanges({
  added(node) {
    if (!handed || handed.drawn || !(node instanceof Element) || holds(handed.field, node) || floatingBox(node, handed.field)) return;
    handed.drawn = [node, ...node.querySelectorAll("*")].some((each) => ownText(each) === handed?.text);
  },
});

/** @param {string} text */
function timesInPage(text) {
  return (document.body.textContent ?? "").split(text).length - 1;
}

/** @param {Element} field */
export function watchForTag(field) {
  const text = squeeze(heldText(field));
  // An editor's own text is among the page's.
  handed = hasWords(text) ? { field, text, count: timesInPage(text) - Number(kindOf(field) === "rich") } : undefined;
  whenActionEnds(() => (handed = undefined));
}

/** Whether the page drew the text by itself, as a tag or a row, and then took it away again. */
export function tookTagBack() {
  if (!handed?.drawn || !handed.field.isConnected) return false;
  return timesInPage(handed.text) <= handed.count && !includesText(heldText(handed.field), handed.text);
}

// The texts that have come to stand by themselves near a field. One that is quoted in a message does not.
defineOp("forms.newTags", ({ ref }) => {
  const [field, before] = [fieldNow(ref), surroundings.get(entriesByRef.get(ref) ?? {})];
  if (!field?.isConnected || before === undefined) return [];
  const box = boxAround(field);
  const now = textOf(box);
  /** @param {Element} text */
  const isTag = (text) => !holds(field, text) && !floatingBox(text, field) && !text.closest("[role=alert], [role=status], [role=tooltip], [aria-invalid=true]") &&
    (holds(drawnParent(text) ?? text, field) || !hasWords(ownText(drawnParent(text) ?? text)));
  return textsWithin(box).filter(isTag).map(ownText).filter((tag) => hasWords(tag) && now.split(tag).length > before.split(tag).length);
});
