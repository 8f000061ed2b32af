// Scrolling, of the page or of the box that a person would scroll.

import { obstruction } from "../act/spots.js";
import { nextFrame, nextTask } from "../act/turns.js";
import { OpError } from "../base/errors.js";
import { defineOp } from "../base/ops.js";
import { boxesOf, inViewport, styleOf } from "../dom/boxes.js";
import { changes } from "../dom/changes.js";
import { isVisible } from "../dom/presence.js";
import { queryAll } from "../dom/queries.js";
import { informalRoles } from "../dom/roles.js";
import { bringIntoView, canScroll, isReversed } from "../dom/scrolling.js";
import { surfaceOf } from "../dom/surface.js";
import { closestDrawn, holds } from "../dom/tree.js";
import { modalLayers } from "../model/modal.js";
import { elementOf, withRef } from "../model/refs.js";
import { wantSight } from "../view/view.js";

const SCROLL_OVERLAP = 0.9; // of a screenful, so that a line at the edge is not skipped

// The boxes that could be meant, the likeliest first: an element's own, or a modal's, the page, and then by size.
defineOp("gesture.scrollers", ({ ref, sideways, most }) => {
  const given = ref ? elementOf(ref) : undefined;
  const page = document.scrollingElement ?? document.documentElement;
  const layers = given ? [given] : modalLayers();
  /** @param {Element} box */
  const area = (box) => (box === page || box === given ? Infinity : box.clientWidth * box.clientHeight);
  const isPage = most === 1 && !layers.length && canScroll(page, sideways);
  const boxes = (isPage ? [page] : queryAll("*"))
    .filter((box) => canScroll(box, sideways) && (!layers.length || layers.some((layer) => holds(layer, box))) && (box === page || isVisible(box)))
    .sort((a, b) => (area(a) === area(b) ? 0 : area(b) - area(a)));
  const around = given && closestDrawn(given, (box) => box !== page && canScroll(box, sideways));
  return (boxes.length || !around ? boxes : [around]).slice(0, most).map((box) => {
    if (box !== page) informalRoles.set(box, informalRoles.get(box) ?? "scrollable");
    return box === page ? { role: "page", name: "" } : withRef(box);
  });
});

// Scrolls a box, or the page for no ref, and says where it then stands.
defineOp("gesture.scroll", async ({ ref, sideways, by, screens, to }) => {
  const box = ref ? elementOf(ref) : (document.scrollingElement ?? document.documentElement);
  const position = () => (sideways ? box.scrollLeft : box.scrollTop);
  const screenful = sideways ? box.clientWidth : box.clientHeight;
  const from = position();
  const { count } = changes;
  const wanted = to ?? from + (by ?? (screens ?? 0) * screenful * SCROLL_OVERLAP);
  if (wanted !== from) {
    wantSight();
    box.scrollTo({ [sideways ? "left" : "top"]: wanted, behavior: "instant" });
    // A virtual list draws its rows from the scroll event, which comes with the next frame.
    await nextFrame();
    await nextTask();
  }
  const room = (sideways ? box.scrollWidth : box.scrollHeight) - screenful;
  const startsAtEnd = sideways ? styleOf(box).direction === "rtl" : isReversed(box);
  const before = Math.round(startsAtEnd ? room + position() : position());
  const after = room - before > 1 ? room - before : 0;
  return { position: position(), moved: Math.round(position() - from), before, after, redrew: changes.count !== count };
});

defineOp("gesture.reveal", async ({ ref }) => {
  const element = elementOf(ref);
  if (!isVisible(surfaceOf(element))) throw new OpError("not_visible", "is not visible", { element });
  bringIntoView(surfaceOf(element), "center");
  wantSight();
  await nextFrame();
  if (!boxesOf(surfaceOf(element)).some(inViewport)) throw obstruction(element);
});
