// Editing a field's text.

/**
 * Checks that a person could reach a field, focuses it, and returns what it holds.
 * @param {{ref: number, caret?: "all" | "end"}} args the caret goes to the end only if the field had no focus
 */
ops.beginEdit = async ({ ref, caret }) => {
  const field = elementOf(ref);
  await aimAt(field);
  const hadFocus = holds(field, focusedElement());
  const value = heldText(field);
  takeFocus(field);
  const input = field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement ? field : undefined;
  if (kindOf(field) === "text" && input && (caret === "all" || (caret && !hadFocus))) {
    input.select();
    // Unlike setSelectionRange, this also works in e-mail and number fields.
    if (caret === "end") getSelection()?.modify("move", "forward", "documentboundary");
  }
  return { value, hadFocus };
};

/** Refuses unless the field still has focus, so that text never goes to another. */
ops.keepsFocus = (/** @type {OfElement} */ { ref }) => {
  const field = elementOf(ref);
  if (!holds(field, focusedElement())) throw new Refusal("not_focusable", "lost the focus to", { element: field, other: focusedElement() ?? undefined });
};

/** What the browser would make of a value in an input like this one, which is left untouched. */
ops.tryValue = (/** @type {{ref: number, value: string}} */ { ref, value }) => {
  const { type, min, max, step, defaultValue } = /** @type {HTMLInputElement} */ (elementOf(ref));
  const trial = Object.assign(document.createElement("input"), { min, max, step, defaultValue, type });
  trial.value = value;
  return { value: trial.value, min, max, step };
};

/** Sets a value as the browser's own picker does. Frameworks that wrap the value property do so in their own world only. */
ops.setValue = (/** @type {{ref: number, value: string}} */ { ref, value }) => {
  const input = /** @type {HTMLInputElement} */ (elementOf(ref));
  input.value = value;
  announceChange(input);
};

/** @param {Element} field */
function announceChange(field) {
  field.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  field.dispatchEvent(new Event("change", { bubbles: true }));
}

/** A clipboard event with a clipboard of its own: the user's is never touched. @param {Element} field @param {string} type @param {DataTransfer} clipboardData */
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
  sendClipboardEvent(field, "copy", clipboard);
  // With nothing selected, Monaco copies the line with a break added.
  if (clipboard.getData("vscode-editor-data").includes('"isFromEmptySelection":true')) return "";
  // CodeMirror 5 leaves the selection in its textarea for the browser to copy.
  return clipboard.types.length || !(field instanceof HTMLTextAreaElement) ? clipboard.getData("text/plain") : field.value;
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

/** Leaves a field as Tab would, which is when the page hears of its change. */
ops.leaveField = () => /** @type {HTMLElement | null} */ (focusedElement())?.blur?.();

/** The buttons that could submit a field's form. */
ops.submitters = (/** @type {OfElement} */ { ref }) => {
  const field = fieldNow(ref) ?? elementOf(ref);
  const form = /** @type {HTMLInputElement} */ (field).form ?? closestDrawn(field, (each) => each instanceof HTMLFormElement);
  /** @param {Element} button */
  const isUsable = (button) => roleOf(button) === "button" && isVisible(button) && !button.ariaHasPopup;
  const own = form instanceof HTMLFormElement ? [...rootOf(form).querySelectorAll("button, input")].filter((each) => {
    const { type, form: owner } = /** @type {HTMLInputElement} */ (each);
    return owner === form && (type === "submit" || type === "image") && isUsable(each);
  }) : [];
  // A modal often has its buttons below the form that they submit.
  const modal = form && !own.length ? modalLayers().find((layer) => holds(layer, form)) : undefined;
  /** @param {Element} button */
  const isOurs = (button) => !modal || (/** @type {HTMLButtonElement} */ (button).form ?? form) === form;
  const box = own.length ? null : (modal ?? form ?? closestDrawn(drawnParent(field), (each) => [...drawnWithin(each)].some(isUsable)));
  const buttons = box ? [...drawnWithin(box)].filter(isUsable).filter(isOurs) : own;
  return buttons.slice(0, 20).map((button) => ({
    ...present(button),
    submits: !box || button.matches("[type=submit]"),
    stated: button.matches("[type=submit], [type=image]"),
  }));
};
