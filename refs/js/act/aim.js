// Brings an element to where a person's pointer would reach it, and arms the guard for the input.

import { OpError } from "../base/errors.js";
import { defineOp, extension } from "../base/ops.js";
import { isRendered, isVisible } from "../dom/presence.js";
import { isDisabled } from "../dom/roles.js";
import { bringIntoView, rememberScroll } from "../dom/scrolling.js";
import { surfaceOf } from "../dom/surface.js";
import { frameOwners } from "../dom/survey.js";
import { rootOf } from "../dom/tree.js";
import { elementOf, giveUpOn, needsNewRef } from "../model/refs.js";
import { markActedOn } from "./action.js";
import { isMoving, motionOf } from "./motion.js";
import { guardPress } from "./press.js";
import { obstruction, trySpots } from "./spots.js";
import { nextFrame } from "./turns.js";

const ALIGNMENTS = /** @type {const} */ (["center", "end", "start"]);

defineOp("core.aim", async ({ ref, guard, ...how }) => {
  const gesture = guard === "hover" && extension("gesture");
  const element = elementOf(ref);
  const { point, scrolled } = await aimAt(element, how);
  markActedOn(element);
  if (gesture) gesture.guardHover(element, point);
  else if (guard) guardPress(element, point, guard === "click");
  return { ...point, scrolled, hasFrames: frameOwners.size + window.length > 0 };
});

/** @param {Element} element @param {go.refs.AimArgs} [how] @returns {Promise<{point: Point, scrolled?: boolean}>} */
export async function aimAt(element, { offset, at, evenIfDisabled, middle } = {}) {
  const surface = element instanceof HTMLAreaElement ? imageOf(element) : surfaceOf(element);
  if (element instanceof HTMLOptionElement && !element.getClientRects().length) {
    throw new OpError("not_clickable", "is drawn by the browser, not the page", { element, lasting: true, hint: "tabwire select TARGET VALUE" });
  }
  if (!isVisible(surface)) throw new OpError("not_visible", "is not visible", { element });
  if (!evenIfDisabled && isDisabled(element)) throw new OpError("disabled", "is disabled", { element });
  if (at) return { point: at };
  if (await isMoving(surface)) throw new OpError("moving", "is still moving", { element });

  const first = trySpots(element, surface, { offset, middle });
  if (first.point) return { point: first.point };
  const restoreScroll = rememberScroll(surface);
  let { cover } = first;
  for (const block of ALIGNMENTS) {
    bringIntoView(surface, block, block === "center" ? "nearest" : "center");
    const trial = trySpots(element, surface, { offset, middle });
    cover ??= trial.cover;
    if (!trial.point) continue;
    // The page answers a scroll at its next frame, as with a header that slides in.
    await nextFrame();
    if (frameOwners.size) await nextFrame();
    // A virtual list answers by dealing its nodes out anew. The row is in view now, so the scroll stays.
    if (isRendered(surface) && needsNewRef(element)) throw giveUpOn(element);
    if (motionOf(surface) === "arriving") throw new OpError("moving", "is still moving", { element });
    const { point } = trySpots(element, surface, { offset, middle });
    if (point) return { point, scrolled: true };
  }
  restoreScroll();
  throw obstruction(element, cover);
}

/** @param {HTMLAreaElement} area */
function imageOf(area) {
  return rootOf(area).querySelector(`img[usemap="#${CSS.escape(area.closest("map")?.name ?? "")}"]`) ?? area;
}
