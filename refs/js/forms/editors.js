// Gets text into and out of code editors and rich text editors.

/** A clipboard event with a clipboard of its own: the user's is never touched. Says whether the page took it.
 * @param {Element} field @param {string} type @param {DataTransfer} clipboardData */
function sendClipboardEvent(field, type, clipboardData) {
  return !field.dispatchEvent(new ClipboardEvent(type, { clipboardData, bubbles: true, cancelable: true, composed: true }));
}

/** Pastes into a code editor, which then neither indents nor closes brackets. Says whether the editor took the event. */
ops.pasteCode = (/** @type {{ref: number, text: string}} */ { ref, text }) => {
  const clipboard = new DataTransfer();
  clipboard.setData("text/plain", text);
  return sendClipboardEvent(elementOf(ref), "paste", clipboard);
};

/** The selection of a code editor, which draws only the lines in view. */
ops.copyCode = (/** @type {OfElement} */ { ref }) => {
  const field = elementOf(ref);
  const clipboard = new DataTransfer();
  const taken = sendClipboardEvent(field, "copy", clipboard);
  // With nothing selected, Monaco copies the line with a break added.
  if (clipboard.getData("vscode-editor-data").includes('"isFromEmptySelection":true')) return "";
  // CodeMirror 5 leaves the selection in its textarea for the browser to copy.
  return taken || clipboard.types.length || !(field instanceof HTMLTextAreaElement) ? clipboard.getData("text/plain") : field.value;
};

/** The text of a rich text editor with a line for each paragraph; innerText would add blank ones. @param {Element} host */
function editedText(host) {
  /** @type {string[]} */
  const lines = [];
  /** The line being read, or null between blocks. @type {string | null} */
  let line = null;
  const endLine = () => {
    if (line !== null) lines.push(line);
    line = null;
  };
  /** @param {Node} node */
  const visit = (node) => {
    if (node instanceof Text && (line !== null || /[^ \t\n]/.test(node.data) || keepsSpaces(node))) {
      const [first, ...rest] = (keepsSpaces(node) ? node.data : node.data.replace(/[ \t\n]+/g, " ")).split("\n");
      line = (line ?? "") + first;
      for (const next of rest) {
        lines.push(line ?? "");
        line = next || null;
      }
    }
    if (!(node instanceof Element) || node.matches("[data-slate-placeholder]")) return;
    const { display } = getComputedStyle(node);
    if (display === "none") return;
    if (node.localName === "br") line ??= "";
    const breaks = node.localName === "br" || !/^(inline|contents)/.test(display);
    if (breaks) endLine();
    node.childNodes.forEach(visit);
    if (breaks) endLine();
  };
  host.childNodes.forEach(visit);
  endLine();
  return lines.join("\n").replace(/[\ufeff\u200b]/g, "");
}

/** @param {Text} text */
function keepsSpaces(text) {
  return text.parentElement !== null && /^(pre|break-spaces)/.test(getComputedStyle(text.parentElement).whiteSpace);
}
