// Gets text into and out of code editors and rich text editors.

import { defineOp } from "../base/ops.js";
import { elementOf } from "../model/refs.js";

/** A clipboard event with a clipboard of its own: the user's is never touched. Says whether the page took it.
 * @param {Element} field @param {string} type @param {DataTransfer} clipboardData */
function sendClipboardEvent(field, type, clipboardData) {
  return !field.dispatchEvent(new ClipboardEvent(type, { clipboardData, bubbles: true, cancelable: true, composed: true }));
}

/** Says whether the editor took the event. @param {Element} field @param {string} text */
export function pasteText(field, text) {
  const clipboard = new DataTransfer();
  clipboard.setData("text/plain", text);
  // Without this type, Monaco looks for files on the real clipboard, and on a screen waits for the person's permission.
  // The list has only a comment: an empty line would be taken for an address.
  clipboard.setData("text/uri-list", "#");
  return sendClipboardEvent(field, "paste", clipboard);
}

// A code editor neither indents pasted text nor closes its brackets.
defineOp("forms.pasteCode", ({ ref, text }) => pasteText(elementOf(ref), text));

// The selection of a code editor, which draws only the lines in view.
defineOp("forms.copyCode", ({ ref }) => {
  const field = elementOf(ref);
  const clipboard = new DataTransfer();
  const taken = sendClipboardEvent(field, "copy", clipboard);
  // With nothing selected, Monaco copies the line with a break added.
  if (clipboard.getData("vscode-editor-data").includes('"isFromEmptySelection":true')) return "";
  // CodeMirror 5 leaves the selection in its textarea for the browser to copy.
  return taken || clipboard.types.length || !(field instanceof HTMLTextAreaElement) ? clipboard.getData("text/plain") : field.value;
});
