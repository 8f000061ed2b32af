// Finds what lies over the page and may be put away: modals, banners and pop-ups. Go reads them and chooses.

import { COOKIES_WORDS } from "../base/lexicon.js";
import { defineOp } from "../base/ops.js";
import { hasPhrase } from "../base/phrases.js";
import { inViewport, styleOf } from "../dom/boxes.js";
import { revealClosedRoots } from "../dom/closed-roots.js";
import { visibleFrameIds } from "../dom/frames.js";
import { HINTED } from "../dom/hint-selectors.js";
import { absenceOf, isVisible } from "../dom/presence.js";
import { queryAll } from "../dom/queries.js";
import { CONTROL_SELECTOR } from "../dom/roles.js";
import { possibleHosts } from "../dom/survey.js";
import { textOf } from "../dom/text.js";
import { closestDrawn, drawnParent, elementAt, holds } from "../dom/tree.js";
import { DIALOG_SELECTOR, isOnTop, modalLayers } from "../model/modal.js";
import { entriesByRef, withRef } from "../model/refs.js";
import { postsWhenPressed } from "./posting.js";

const BANNER_TEXT_LIMIT = 6000;

// Each overlay is one element or several, such as a backdrop and the panel on it. The one in front comes first.
defineOp("read.overlays", () => {
  const hits = spreadOfHits();
  // An empty box that the pointer meets all the same draws from a closed root.
  for (const hit of hits) if (hit?.matches("div:empty, span:empty")) possibleHosts.add(hit);
  revealClosedRoots();
  const pinned = hits.flatMap((hit) => closestDrawn(hit, (box) => /fixed|sticky/.test(styleOf(box).position)) ?? []);
  const frames = visibleFrameIds();
  const modal = modalLayers().filter((layer) => !layer.matches("[role=alert], [role=status], [role=tooltip]"));
  const dialogs = queryAll(DIALOG_SELECTOR).filter((dialog) => isOnTop(dialog));
  const named = queryAll(HINTED.consent).filter((box) => box.querySelector(CONTROL_SELECTOR) && !absenceOf(box));
  const loose = boxesAboutCookies().filter((box) => ![...dialogs, ...pinned, ...named].some((each) => holds(each, box) || holds(box, each)));
  const others = [...new Set([...dialogs, ...pinned, ...named, ...loose])]
    .filter((box) => isBannerSized(box) && !modal.some((layer) => holds(layer, box) || holds(box, layer)));
  const overlays = others.filter((box) => !others.some((outer) => outer !== box && holds(outer, box)))
    .map((box) => ({ parts: [box], kind: dialogs.some((dialog) => holds(box, dialog)) ? "dialog" : "banner", named: named.some((each) => holds(box, each)), loose: loose.includes(box) }));
  if (modal.length) overlays.unshift({ parts: modal, kind: "modal", named: named.some((each) => modal.some((layer) => holds(layer, each))), loose: false });
  return { frames, language: document.documentElement.getAttribute("lang"), overlays: overlays.map(({ parts, ...rest }) => ({ ...rest, parts: parts.map((part) => withRef(part)) })) };
});

// What the markup says of an overlay's controls, beyond what a view shows. It has nothing for a ref of another frame.
defineOp("read.overlayControls", ({ refs }) => refs.map((ref) => entriesByRef.get(ref)?.element.deref()).map((control) => control && ({
  posts: postsWhenPressed(control),
  inRow: control.closest("li, tr, [role=row], [role=listitem]") !== null,
})));

/** A banner that scrolls with the page has only its words to be known by. */
function boxesAboutCookies() {
  const LONGEST = 800;
  return queryAll("button, [role=button], input:is([type=button], [type=submit])").filter((button) => inViewport(button.getBoundingClientRect()) && isVisible(button))
    .flatMap((button) => closestDrawn(drawnParent(button), (box) => {
      const text = textOf(box, LONGEST, CONTROL_SELECTOR);
      return text.length > LONGEST || hasPhrase(text, COOKIES_WORDS);
    }) ?? []).filter((box) => textOf(box, LONGEST).length <= LONGEST);
}

/** An app's own frame is pinned too, and a page about cookies is named after them. @param {Element} box */
function isBannerSized(box) {
  if (box.matches("html, body, main, article, header, nav") || box.querySelector("main, [role=main], nav a")) return box.matches(DIALOG_SELECTOR);
  return textOf(box, BANNER_TEXT_LIMIT).length <= BANNER_TEXT_LIMIT && !absenceOf(box);
}

/** What lies on top at points all over the viewport. */
function spreadOfHits() {
  const shares = [0.02, 0.07, 0.15, 0.3, 0.5, 0.7, 0.85, 0.93, 0.98];
  return [...new Set(shares.flatMap((x) => shares.map((y) => elementAt(x * innerWidth, y * innerHeight))))];
}
