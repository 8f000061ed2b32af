// The core bundle, and the one way in from Go.

import "./dom/aliases.js";
import "./locate/find.js";
import "./view/view.js";
import "./act/aim.js";
import { joinAction } from "./act/lifecycle.js";
import { Need } from "./base/errors.js";
import { opNames, runOp } from "./base/ops.js";
import { noticeChanges } from "./dom/changes.js";
import { learn } from "./dom/inspection.js";
import { failureOf, outcomesOf } from "./model/outcome.js";
import { refCounter } from "./model/refs.js";

/** @param {go.refs.Call} call @param {Node[]} nodes */
function dispatch(call, ...nodes) {
  noticeChanges();
  return call.raw ? runOp(call, ...nodes) : answer(call).then(
    // One string crosses to Go many times faster than the same objects would.
    (reply) => JSON.stringify({ ...reply, nextRef: refCounter.next }));
}

/** @param {go.refs.Call} call @returns {Promise<Partly<go.refs.Reply>>} */
async function answer(call) {
  refCounter.next = Math.max(refCounter.next, call.nextRef ?? 0);
  let first;
  try {
    if (call.action) joinAction(call.action);
    if (call.inspection) learn(call.inspection);
    first = await outcomesOf(call.first, true);
    return { first, value: await runOp(call) };
  } catch (thrown) {
    return thrown instanceof Need ? { need: thrown.what } : { first, failure: failureOf(thrown) };
  }
}

// A symbol, because an element's id can shadow any plain name on the window.
/** @type {any} */ (globalThis)[Symbol.for("tabwire")] = Object.assign(dispatch, { opNames });
