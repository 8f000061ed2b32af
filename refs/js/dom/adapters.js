// Markup that is particular to one library. Each library here has a scenario that drives the real thing.

/**
 * @typedef {object} Adapter
 * @property {string} [editor] the box of a code editor
 * @property {string} [detachedEditor] one that draws its text apart from its input
 * @property {string} [editorInput] what takes its keys
 * @property {string} [editorLine]
 * @property {string} [gutter] its line numbers
 * @property {string} [readOnly]
 * @property {string} [helperInput] an input that is no field of its own
 * @property {string} [pasteOnly] a rich text editor that drops inserted markup
 * @property {string} [terminal]
 * @property {string} [option]
 * @property {string} [multiple] a dropdown that takes several options, or one of its tags
 * @property {string} [separator]
 * @property {string} [time] text that ticks
 * @property {string} [datePicker]
 */

/** @type {Record<string, Adapter>} */
const ADAPTERS = {
  // widgets/code-editors
  ace: { editor: ".ace_editor", detachedEditor: ".ace_editor", editorInput: ".ace_text-input", editorLine: ".ace_line" },
  codeMirror5: {
    editor: ".CodeMirror", detachedEditor: ".CodeMirror", editorLine: ".CodeMirror-line",
    editorInput: ".CodeMirror > div > textarea, .CodeMirror-code[contenteditable]",
  },
  codeMirror6: {
    editor: ".cm-editor", editorInput: ".cm-content", editorLine: ".cm-line", gutter: ".cm-gutters", readOnly: ".cm-content[contenteditable=false]",
  },
  monaco: {
    editor: ".monaco-editor", detachedEditor: ".monaco-editor", editorInput: ".native-edit-context, textarea.inputarea", editorLine: ".view-line",
    helperInput: ".ime-text-area",
  },
  // TestEditorsHoldExactlyWhatWasFilled
  quill: { pasteOnly: ".ql-editor" },
  // widgets/terminal
  xterm: { terminal: ".xterm" },
  // widgets/dates
  flatpickr: { datePicker: "[class*=flatpickr]" },
  // widgets/antd
  antd: { multiple: ".ant-select-multiple" },
  // widgets/react-select
  reactSelect: { multiple: "[class*=multiValue], [class*=multi-value]" },
  // forms/gitea and tasks/gitea
  fomantic: { option: ".item", multiple: ".multiple", separator: ".divider" },
  relativeTime: { time: "relative-time" },
};

/** For each part, a selector for it in any library. */
export const LIBRARY = /** @type {Required<Adapter>} */ (Object.fromEntries(
  [...Map.groupBy(Object.values(ADAPTERS).flatMap(Object.entries), ([part]) => part)].map(([part, each]) => [part, each.map(([, css]) => css).join()])));
