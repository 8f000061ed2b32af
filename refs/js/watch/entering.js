// Typing, choosing in a select, and choosing files. All the typing in one field is one gesture.

import { LIBRARY } from "../dom/adapters.js";
import { isEditingHost, roleOf } from "../dom/roles.js";
import { valueOf } from "../dom/sent-value.js";
import { isStyledInput } from "../dom/surface.js";
import { amend, beginGesture, channel, durableMark, idOf, targetOf } from "./gestures.js";
/** @import { Gesture } from "./gestures.js" */

/** @typedef {{field: Element, value: string, mark?: go.refs.Mark, gesture?: Gesture}} Edit */

/** @type {Edit | undefined} */
let edit;
/** The files last chosen, whose paths only Go can learn. @type {File[]} */
export const chosenFiles = [];

/** Whether an element takes a value that fill can set. @param {Element} element */
export function takesValue(element) {
  if (element instanceof HTMLInputElement) return !isStyledInput(element) && roleOf(element) !== "button";
  return element instanceof HTMLTextAreaElement || isEditingHost(element) || element.matches(LIBRARY.editorInput);
}

/** The boxes of a code pass the focus on, so each key is recorded and Go joins them. @param {Element} element */
export function isCodeBox(element) {
  return element instanceof HTMLInputElement && element.maxLength === 1;
}

/** Notes a field as it is before a change, which may alter its row or its name. @param {Element} field */
export function expectEdit(field) {
  if (!takesValue(field)) return;
  // A field that the page has emptied, as one for tags does, starts over.
  if (edit?.field === field && (valueOf(field) || !edit.value)) return;
  endEdit();
  edit = { field, value: valueOf(field) ?? "" };
  if (!isCodeBox(field)) edit.mark = durableMark(field);
}

/** Reports the field's value if it has changed. @param {boolean} [mayBeEmpty] whether it can be the person who emptied it */
export function readEdit(mayBeEmpty) {
  const value = edit?.field.isConnected ? valueOf(edit.field) : undefined;
  if (!edit || value === undefined || value === edit.value || (!value && !mayBeEmpty) || (isCodeBox(edit.field) && value.length < 2)) return;
  report(edit, value);
}

/** @param {Edit} current @param {string} value */
function report(current, value) {
  const { field, gesture, mark = durableMark(field) } = current;
  const remark = field.closest(LIBRARY.editor) ? "has only the lines that its code editor had drawn" : undefined;
  if (gesture) amend(gesture, { keys: { value } });
  else current.gesture = beginGesture("fill", undefined, { element: idOf(field), mark, keys: { value }, edits: current.value !== "", remark });
  current.value = value;
}

/** Ends the typing before another gesture begins. @returns {() => void} takes it up again, if that gesture is retracted */
export function endEdit() {
  readEdit();
  const ended = edit;
  edit = undefined;
  return () => void (edit = ended);
}

/** @param {Event} event */
export function onInput(event) {
  const field = targetOf(event);
  if (field instanceof HTMLSelectElement) return choose(field);
  if (field instanceof HTMLInputElement && field.type === "file") return giveFiles(field, field.files);
  if (!takesValue(field)) return undefined;
  if (edit?.field === field) return readEdit(true);
  // A slider, a picker and the browser's own autofill give no notice.
  endEdit();
  return report((edit = { field, value: "" }), valueOf(field) ?? "");
}

/** @param {HTMLSelectElement} select */
function choose(select) {
  endEdit();
  const labels = [...select.options].map((option) => option.label);
  const value = [...select.selectedOptions].map(({ label, value: sent }) => (label && labels.indexOf(label) === labels.lastIndexOf(label) ? label : sent));
  const details = { keys: { value }, lacks: value.length ? "" : "it left nothing chosen" };
  // The arrow keys pass through other options on the way.
  if (channel.last?.verb === "select" && channel.last.element === idOf(select)) amend(channel.last, details);
  else beginGesture("select", select, details);
}

/** @param {Element} target @param {FileList | null | undefined} list */
export function giveFiles(target, list) {
  const files = [...(list ?? [])];
  if (!files.length || files[0] === chosenFiles[0]) return;
  endEdit();
  chosenFiles.splice(0, Infinity, ...files);
  const lacks = files[0].webkitRelativePath ? "it gave the page a folder" : "";
  beginGesture("upload", target.isConnected ? target : undefined, { files: files.map((file) => file.name), lacks });
}
