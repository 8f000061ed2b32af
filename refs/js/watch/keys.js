// Keys that do more than change a field's text.

import { LIBRARY } from "../dom/adapters.js";
import { endEdit, expectEdit, isCodeBox, takesValue } from "./entering.js";
import { beginGesture, modifiersOf, retract, targetOf } from "./gestures.js";
/** @import { Gesture } from "./gestures.js" */

const MODIFIER_KEYS = /^(Shift|Control|Alt|AltGraph|Meta|CapsLock|NumLock|Dead|Process|Unidentified)$/;
// The page hears these too, though they are meant for the browser.
const BROWSER_SHORTCUTS = /^((Control|Meta)\+(Shift\+)?([a-z0-9=+[\]-]|Tab|Page(Up|Down))|Alt\+(Arrow\w+|Home|d)|(\w+\+)*F\d+)$/i;

/** The last key, which is taken back if it only put text into its field. @type {{gesture: Gesture, resume: () => void} | undefined} */
let undecided;
/** @type {WeakSet<Element>} */
const unreadableFields = new WeakSet();

/** @param {KeyboardEvent} event */
export function onKeyDown(event) {
  undecided = undefined;
  if (event.isComposing || !event.key || MODIFIER_KEYS.test(event.key)) return;
  const target = targetOf(event);
  const isCharacter = [...event.key].length === 1;
  // Shift and AltGr are part of a character.
  const held = modifiersOf(event).filter((key) => !isCharacter || !(key === "Shift" || event.getModifierState("AltGraph")));
  const key = [...held, event.key === " " ? "Space" : event.key].join("+");
  if (takesValue(target) && !leavesField(key, target) && !(isCodeBox(target) && isCharacter && !held.length)) return expectEdit(target);
  if (isReportedOtherwise(key, target) || (isCharacter && unreadableFields.has(target))) return undefined;
  const press = () => {
    const resume = endEdit();
    const element = target === document.body || target === document.documentElement ? undefined : target;
    undecided = { gesture: beginGesture("press", element, { keys: { key } }), resume };
  };
  return BROWSER_SHORTCUTS.test(key) ? void setTimeout(() => event.defaultPrevented && press()) : press();
}

/** Whether a key in a field is for the page: to submit, to move on, or to work a list of suggestions. @param {string} key @param {Element} field */
function leavesField(key, field) {
  const hasList = field instanceof HTMLInputElement && /^(text|search|email|url|tel)$/.test(field.type);
  if (field.closest(LIBRARY.editor)) return /^(Control|Meta)\+(Enter|s)$/.test(key);
  return /(^|\+)(Enter|Escape|Tab)$|^(Control|Meta)\+s$/.test(key) || (hasList && /^Arrow(Up|Down)$/.test(key));
}

/** Whether the browser turns a key into a click or a choice. @param {string} key @param {Element} target */
function isReportedOtherwise(key, target) {
  if (target instanceof HTMLSelectElement) return key !== "Tab";
  if (target.matches("input[type=radio]") && key.startsWith("Arrow")) return true;
  if (key === "Space") return target.matches("button, summary, input");
  return key === "Enter" && target.matches("a[href], button, summary, input:is([type=submit], [type=button], [type=reset], [type=file], [type=image])");
}

/** @param {InputEvent} event */
export function onBeforeInput(event) {
  const field = targetOf(event);
  const last = undecided;
  undecided = undefined;
  if (!takesValue(field)) {
    // The field is in a closed shadow root, and its keys may spell a password.
    if (last) retract(last.gesture);
    if (!unreadableFields.has(field)) beginGesture("fill", field, { lacks: "it typed into a field that the page keeps out of reach" });
    unreadableFields.add(field);
    return;
  }
  if (last && !(field instanceof HTMLInputElement) && /^insert(LineBreak|Paragraph)$/.test(event.inputType)) {
    retract(last.gesture);
    last.resume();
  }
  expectEdit(field);
}
