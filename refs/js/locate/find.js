// A search as Go asks for it. Its matches get refs only once they are wanted.

import { Need, OpError } from "../base/errors.js";
import { defineOp, requireOp, runOp } from "../base/ops.js";
import { visibleFrameIds } from "../dom/frames.js";
import { frameIdOf, uninspectedHosts } from "../dom/inspection.js";
import { isShown } from "../dom/surface.js";
import { survey, surveyEverythingAgain } from "../dom/survey.js";
import { holds, windowOf } from "../dom/tree.js";
import { modalLayers } from "../model/modal.js";
import { outcomeOf } from "../model/outcome.js";
import { entriesByRef, withRef } from "../model/refs.js";
import { rowOf } from "../model/rows.js";
import { locate } from "./locate.js";

/** The matches of the last search, until Go says which of them it wants. @type {WeakRef<Element>[]} */
let lastMatches = [];

/** @param {Element[]} elements */
export function keepMatches(elements) {
  lastMatches = elements.map((element) => new WeakRef(element));
}

defineOp("core.find", async ({ locator, marking, then }) => {
  if (marking) requireOp("record.mark");
  if (then) requireOp(then.op);
  const ref = locator.steps?.[0].engine === "ref" ? locator.steps[0].number : 0;
  const found = ref ? locate(locator) : locateThoroughly(locator);
  const frames = locator.point ? found.filter(windowOf).map(frameIdOf) : ref && found.length ? [] : visibleFrameIds();
  keepMatches(found);
  const visible = found.map(isShown);
  const lone = found.length === 1 ? found[0] : visible.indexOf(true) === visible.lastIndexOf(true) && found[visible.indexOf(true)];
  const facts = { visible, frames, url: marking && location.href, knowsRef: entriesByRef.has(ref) };
  if (!lone) {
    const layers = visible.includes(true) ? modalLayers() : [];
    return { ...facts, behind: layers.length ? found.map((element) => !layers.some((layer) => holds(layer, element))) : undefined };
  }
  const control = withRef(lone);
  const mark = markOf(control.ref, marking, locator);
  return { ...facts, lone: control, mark, ran: then && !frames.length ? await outcomeOf({ ...then, ref: control.ref }) : undefined };
});

/** @param {Locator} locator */
function locateThoroughly(locator) {
  const found = locate(locator);
  if (found.length) return found;
  // A shadow root can appear without any mutation to announce it.
  surveyEverythingAgain();
  survey();
  if (uninspectedHosts().some((host) => host.matches(":defined"))) throw new Need({ hosts: true });
  return locate(locator);
}

/** @param {number} ref @param {string | undefined} marking @param {Locator} [typed] */
export function markOf(ref, marking, typed) {
  return marking ? /** @type {go.refs.Mark} */ (runOp({ op: "record.mark", ref, args: { marking, typed } })) : undefined;
}

// Describes matches of the last search, with the text that tells them apart.
defineOp("core.matches", ({ indexes, marking }) => indexes.map((index) => {
  const element = lastMatches[index]?.deref();
  if (!element) throw new OpError("detached", "a match has left the page");
  const control = withRef(element);
  return { ...control, context: rowOf(element)?.key, mark: markOf(control.ref, marking) };
}));
