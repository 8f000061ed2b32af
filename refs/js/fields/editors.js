// Code editors, which draw their text apart from the input that takes it.

const CODE_EDITORS = ".cm-editor, .CodeMirror, .monaco-editor, .ace_editor";
const CODE_INPUTS = ".cm-content, .native-edit-context, textarea.inputarea, .CodeMirror > div > textarea, .CodeMirror-code[contenteditable], .ace_text-input";

/** The box that a widget draws around an input that it tucks away: an editor, or a dropdown. @param {Element} field */
function widgetFace(field) {
  if (field.localName === "textarea" || field.localName === "div") return field.matches(CODE_INPUTS) ? field.closest(CODE_EDITORS) : null;
  if (field.localName !== "input" || field.role !== "combobox" || !isRendered(field)) return null;
  return closestDrawn(field, (each) => each.getBoundingClientRect().width > 8);
}

/** The input of a code editor that draws its text apart from it. @param {Element} element */
function codeInputOf(element) {
  return element.matches(".CodeMirror, .monaco-editor, .ace_editor") ? element.querySelector(CODE_INPUTS) : null;
}

/** Whether a node holds an editor's line numbers, which are neither text nor its label. @param {Node} node */
function isGutter(node) {
  return node instanceof HTMLDivElement && node.matches(".cm-gutters");
}

/** The lines that a code editor has drawn, which in a long text are only those in view. @param {Element} input */
function drawnCode(input) {
  const lines = [...surfaceOf(input).querySelectorAll(".cm-line, .CodeMirror-line, .view-line, .ace_line")];
  return lines.map((line) => ({ top: line.getBoundingClientRect().top, text: line.textContent ?? "" }))
    .sort((one, other) => one.top - other.top).map(({ text }) => text).join("\n").replaceAll("\u00a0", " ").replaceAll("\u200b", "");
}
