// How an op ended, as Go reads it.

import { Need, OpError } from "../base/errors.js";
import { runOp } from "../base/ops.js";
import { describe } from "../dom/describe.js";
import { tooDeep } from "../dom/walk.js";
import { withRef } from "./refs.js";

/** Rethrows what is no expected failure. @param {unknown} thrown */
export function failureOf(thrown) {
  const failure = thrown instanceof RangeError && thrown.message.includes("stack") ? tooDeep() : thrown;
  if (!(failure instanceof OpError)) throw failure;
  const { element, other, offers, ...flags } = failure.about;
  const described = { element: element && withRef(element), other: other && describe(other), offers: offers?.map((offer) => withRef(offer)) };
  return { code: failure.code, reason: failure.reason, ...flags, ...described };
}

/** Runs an op as part of another, which goes on if it fails. @param {go.script.Request} request */
export async function outcomeOf(request) {
  try {
    return { value: await runOp(request) };
  } catch (thrown) {
    return { failure: failureOf(thrown) };
  }
}

/**
 * Runs ops that only read, and that Go calls again by themselves if they have no outcome.
 * @param {go.script.Request[]} [requests] @param {boolean} [mayNeed] whether Go is asked for what one lacks
 */
export async function outcomesOf(requests = [], mayNeed) {
  const outcomes = [];
  for (const request of requests) {
    outcomes.push(await outcomeOf(request).catch((thrown) => {
      if (mayNeed && thrown instanceof Need) throw thrown;
      return null;
    }));
  }
  return outcomes;
}
