// The span of one action in this document: from its first call until the page has settled.

/** @type {{id: string, cleanUps: (() => void)[], refusal?: Refusal} | undefined} */
let action;

/** @param {string} id */
function joinAction(id) {
  if (action?.id === id) return;
  endAction();
  action = { id, cleanUps: [] };
  framesRequested();
  watchForQueuedWork();
  watchValidation();
  watchScriptedValidation();
}

/** @param {() => void} cleanUp */
function whenActionEnds(cleanUp) {
  action?.cleanUps.push(cleanUp);
}

/**
 * Listens on the window until the action ends, ahead of the page's handlers on elements.
 * @param {string[]} types @param {(event: any) => void} handle
 * @returns {() => void} stops early
 */
function listenDuringAction(types, handle) {
  const controller = new AbortController();
  for (const type of types) addEventListener(type, handle, { capture: true, signal: controller.signal });
  const stop = () => controller.abort();
  whenActionEnds(stop);
  return stop;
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
  concludeAction();
};

function concludeAction() {
  const refusal = action?.refusal ?? strayedClick();
  endAction();
  askPageTimers("stop");
  if (refusal) throw refusal;
}

function hasTrouble() {
  return Boolean(action?.refusal ?? guardedPress?.lost);
}
