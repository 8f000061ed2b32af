// The span of one action in this document: from its first call until the page has settled.

/** @type {{id: string, cleanUps: (() => void)[], refusal?: Refusal} | undefined} */
let action;

/** @param {string} id */
function joinAction(id) {
  if (action?.id === id) return;
  endAction();
  action = { id, cleanUps: [] };
  framesRequested();
  watchValidation();
}

/** @param {() => void} cleanUp */
function whenActionEnds(cleanUp) {
  action?.cleanUps.push(cleanUp);
}

function endAction() {
  const ended = action;
  action = undefined;
  ended?.cleanUps.forEach((cleanUp) => cleanUp());
}

/** Ends the action, and refuses if something showed that it did not do what it seemed to. */
ops.conclude = (/** @type {{id: string, slowRequests?: string[]}} */ { id, slowRequests }) => {
  rememberSlowRequests(slowRequests ?? []);
  // An onlooker must not end the action of another command.
  if (action && action.id !== id) return;
  const refusal = action?.refusal ?? strayedClick();
  endAction();
  askPageTimers("stop");
  if (refusal) throw refusal;
};

/** Notices a submit that the browser's own validation blocks, which leaves no trace in the page but a bubble. */
function watchValidation() {
  /** @type {HTMLFormElement | null} */
  let submitting = null;
  /** @param {Event} event */
  const note = (event) => {
    const target = /** @type {HTMLInputElement} */ (event.composedPath()[0]);
    if (event.type === "invalid") {
      if (!action || !submitting || submitting.noValidate || target.form !== submitting) return;
      const reason = `is invalid, so the browser did not submit the form: ${JSON.stringify(isSecret(target) ? "its value is missing or not accepted" : target.validationMessage)}`;
      action.refusal ??= new Refusal("invalid_form", reason, { element: target, hint: "correct that field, then submit again" });
    } else if (event.type === "submit") {
      if (action?.refusal?.code === "invalid_form") action.refusal = undefined;
      submitting = null;
    } else if (event instanceof KeyboardEvent) {
      if (event.key === "Enter" && target instanceof HTMLInputElement) submitting = target.form;
    } else {
      const button = /** @type {HTMLInputElement | null} */ (closestDrawn(target, (each) => each.matches?.("button, input")));
      if (button?.type === "submit" || button?.type === "image") submitting = button.form;
    }
  };
  listenDuringAction(["click", "keydown", "invalid", "submit"], note);
  // These two events do not leave a shadow root.
  for (const root of shadowRoots) {
    if (!root.querySelector("form")) continue;
    for (const type of ["invalid", "submit"]) {
      root.addEventListener(type, note, true);
      whenActionEnds(() => root.removeEventListener(type, note, true));
    }
  }
}
