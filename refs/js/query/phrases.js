// Whether the page shows a phrase. Reading all of it is slow, so its raw text says first where to look.

import { fold, includesPhrase } from "../base/compare.js";
import { defineOp } from "../base/ops.js";
import { clip } from "../base/strings.js";
import { LIBRARY } from "../dom/adapters.js";
import { visibleFrameIds } from "../dom/frames.js";
import { allRoots } from "../dom/queries.js";
import { shownText, showsPhrase } from "../dom/seen-text.js";
import { isShown } from "../dom/surface.js";
import { NEVER_DRAWN } from "../dom/walk.js";
import { elementOf } from "../model/refs.js";
import { passageAbout } from "../view/shape.js";
import { EXCERPT_LIMIT } from "./state.js";

defineOp("query.hasText", ({ text }) => {
  const { body, documentElement } = document;
  // Signs, gaps and marks may be drawn, and so be missing from the raw text.
  const letters = new RegExp([...text.matchAll(/[\p{L}\p{N}]/gu)].slice(0, 100).join("[^\\p{L}\\p{N}]*"), "iu");
  let excerpt = "";
  /** @param {Element} holder */
  const shows = (holder) => isShown(holder) && showsPhrase(holder, text) && Boolean((excerpt = passageAbout(shownText(holder), text)));
  if (body && someHolder(body, letters, shows)) return { found: true, excerpt, frames: [] };
  // The raw text may spell other letters in another way.
  const mayShow = !body || allRoots().length > 1 || body.querySelector(LIBRARY.terminal) || /[^ -~]/.test(text) || letters.test(fold(body.innerText));
  const shown = documentElement ? shownText(documentElement, mayShow ? undefined : EXCERPT_LIMIT) : "";
  const found = includesPhrase(shown, text);
  return { found, excerpt: found ? passageAbout(shown, text) : clip(shown, EXCERPT_LIMIT), frames: found ? [] : visibleFrameIds() };
});

defineOp("query.pageText", () => ({ text: document.documentElement ? shownText(document.documentElement) : "", frames: visibleFrameIds() }));

defineOp("query.shownText", ({ ref }) => shownText(elementOf(ref)));

/**
 * Whether one of the first few smallest elements whose raw text matches passes a test.
 * @param {Element} root @param {RegExp} pattern @param {(holder: Element) => boolean} test
 */
function someHolder(root, pattern, test) {
  let tries = 20;
  /** @param {Element} element @returns {boolean | undefined} undefined if the text is not in it */
  const visit = (element) => {
    if (NEVER_DRAWN.has(element.localName) || !pattern.test(element.textContent ?? "")) return undefined;
    let inChild = false;
    for (let child = element.firstElementChild; child && tries > 0; child = child.nextElementSibling) {
      const passes = visit(child);
      if (passes) return true;
      inChild ||= passes === false;
    }
    return !inChild && tries-- > 0 && test(element);
  };
  return visit(root) === true;
}
