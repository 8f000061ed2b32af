// The one way in from Go. This file runs first; it and those in the topic folders share one scope in an isolated world.

/**
 * What Go can ask for, by name. Each takes JSON arguments and returns JSON, or a promise of it.
 * @type {Record<string, (args: any, ...nodes: Node[]) => unknown>}
 */
const ops = {};

/** An expected failure. Go words it as "<element> <reason> <other>". */
class Refusal {
  /**
   * @param {string} code
   * @param {string} reason
   * @param {object} [about]
   * @param {Element} [about.element]
   * @param {Element} [about.other]
   * @param {Element[]} [about.offers] controls that may be the way forward
   * @param {boolean} [about.lasting] whether waiting cannot help
   * @param {string} [about.hint]
   */
  constructor(code, reason, about = {}) {
    this.code = code;
    this.reason = reason;
    this.about = about;
  }
}

/** Stops an op that needs what only the protocol can see. Go supplies it and calls the op again. */
class Need {
  /** @param {{inspection?: boolean, nodes?: number[], timers?: boolean}} what */
  constructor(what) {
    this.what = what;
  }
}

/**
 * @typedef {object} Call
 * @property {string} op
 * @property {unknown} args
 * @property {number} [nextRef] the tab's next free ref, if the op may give out refs
 * @property {string} [action] names the action that this call is part of
 * @property {boolean} [countTimers] whether to start counting the page's timeouts
 * @property {Inspection} [inspection]
 * @property {boolean} [raw] whether the result is wanted as an object in the page
 */

/**
 * @param {Call} call
 * @param {Node[]} nodes
 */
function dispatch(call, ...nodes) {
  noticeChanges();
  if (call.raw) return ops[call.op](call.args, ...nodes);
  nextRef = Math.max(nextRef, call.nextRef ?? 0);
  try {
    if (call.countTimers && !askPageTimers("start")) throw new Need({ timers: true });
    if (call.action) joinAction(call.action);
    if (call.inspection) learn(call.inspection);
    const value = ops[call.op](call.args, ...nodes);
    return value instanceof Promise ? value.then((late) => reply({ value: late }), replyToThrow) : reply({ value });
  } catch (thrown) {
    return replyToThrow(thrown);
  }
}

/** An op that Go will want next, sent along to save a round trip. @typedef {{op: string, args: any}} Foresight */

/** An op's answer, if it has one at once. Its failures are left for Go's own call of it. @param {string} op @param {any} args */
function foresee(op, args) {
  try {
    return op === "aim" ? aimAtOnce(args) : ops[op](args);
  } catch (thrown) {
    if (thrown instanceof Refusal || thrown instanceof Need) return undefined;
    throw thrown;
  }
}

/** One string crosses to Go many times faster than the same objects would. @param {object} outcome */
function reply(outcome) {
  stampRefs();
  return JSON.stringify({ ...outcome, nextRef });
}

/** @param {unknown} thrown */
function replyToThrow(thrown) {
  if (thrown instanceof Need) return reply({ need: thrown.what });
  if (thrown instanceof RangeError && thrown.message.includes("stack")) return replyToThrow(tooDeep());
  if (!(thrown instanceof Refusal)) throw thrown;
  const { element, other, offers, lasting, hint } = thrown.about;
  const described = {
    element: element && present(element),
    other: other && describe(other),
    offers: offers?.map((offer) => present(offer)),
  };
  return reply({ refusal: { code: thrown.code, reason: thrown.reason, lasting, hint, ...described } });
}

// A symbol, because an element's id can shadow any plain name on the window.
/** @type {any} */ (globalThis)[Symbol.for("tabwire")] ??= dispatch;
