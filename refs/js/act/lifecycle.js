// Begins an action at its first call, and finishes it.

import { Need } from "../base/errors.js";
import { defineOp, extensions } from "../base/ops.js";
import { followChanges } from "../dom/changes.js";
import { listenersAreCurrent } from "../dom/inspection.js";
import { survey } from "../dom/survey.js";
import { failureOf, outcomeOf, outcomesOf } from "../model/outcome.js";
import { addedByAction } from "../model/refs.js";
import { expireMessages, takeBackView, views } from "../view/seen.js";
import { forgetTouched } from "../view/unseen.js";
import { takeView } from "../view/view.js";
import { beginAction, confirmInput, currentAction, endAction, whenActionEnds } from "./action.js";
import { noteOwnInput, personMayBeTyping } from "./person.js";
import { watchForQueuedWork } from "./queued.js";
import { settle } from "./settle.js";
import { askPageTimers, framesRequested } from "./turns.js";
import { watchScriptedValidation, watchValidation } from "./validation.js";

/** The view that came with the end of an action, which is stale if that action goes on after all. @type {{id: string, view: number} | undefined} */
let lastFinished;
/** @type {number | undefined} */
let expiry;

/** @param {go.refs.ActionSpan} span */
export function joinAction(span) {
  if (lastFinished?.id === span.id) takeBackView(lastFinished.view);
  lastFinished = undefined;
  if (currentAction()?.id !== span.id) {
    if (span.yields && personMayBeTyping()) throw new Need({ pause: true });
    if (window === top && !askPageTimers("start") && !span.timersSent) throw new Need({ timers: true });
    // A command that only watches must not end the action of another.
    if (span.passive) return;
    if (span.yields) extensions.vast?.completeLastView(true);
    beginAction(span.id);
    whenActionEnds(noteOwnInput);
    if (span.yields) beginWatchingView();
    framesRequested();
    watchForQueuedWork();
    if (span.yields) survey();
    watchValidation();
    watchScriptedValidation();
  }
  clearTimeout(expiry);
  expiry = setTimeout(endAction, span.lasts);
}

function beginWatchingView() {
  expireMessages();
  forgetTouched();
}

followChanges({ added: (element) => void addedByAction.set(element, Boolean(currentAction())) });

/** @param {go.refs.FinishArgs} args */
async function finishAction({ id, last, view, after }) {
  const outcome = last && await outcomeOf(last);
  const action = currentAction();
  let failure;
  if (!action || action.id === id) {
    failure = action?.failure ?? action?.review?.();
    endAction();
    askPageTimers("stop");
  }
  const taken = view && viewIfAtHand(view);
  if (taken) lastFinished = { id, view: views.count };
  return { last: outcome, failure: failure && failureOf(failure), view: taken, after: await outcomesOf(after) };
}

/** A view that needs Go's help, or fails, is left to a call of its own. @param {go.refs.Looking} request */
function viewIfAtHand(request) {
  try {
    return takeView(request);
  } catch {
    return undefined;
  }
}

defineOp("core.finish", finishAction);

defineOp("core.settle", async ({ confirm, finish, ...how }) => {
  if (confirm) await confirmInput();
  const { waited, ...state } = await settle(how);
  return { ...state, finished: finish && !waited ? await finishAction(finish) : undefined, uninspected: !listenersAreCurrent() };
});
