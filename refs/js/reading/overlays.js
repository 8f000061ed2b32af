// Finds what lies over the page and may be put away: modals, banners and pop-ups. Go reads them and chooses.

const BANNER_SELECTOR = ["cookie", "consent", "gdpr"].map((word) => `[id*=${word} i], [class*=${word} i], [aria-label*=${word} i]`).join();
const BANNER_TEXT_LIMIT = 6000;

/** Each overlay is one element or several, such as a backdrop and the panel on it. The one in front comes first. */
ops.overlays = () => {
  const hits = spreadOfHits();
  // An empty box that the pointer meets all the same draws from a closed root.
  for (const hit of hits) if (hit?.matches("div:empty, span:empty")) possibleHosts.add(hit);
  revealClosedRoots();
  const pinned = hits.flatMap((hit) => closestDrawn(hit, (box) => /fixed|sticky/.test(getComputedStyle(box).position)) ?? []);
  const frames = visibleFrames().map(frameIdOf);
  const modal = modalLayers().filter((layer) => !layer.matches("[role=alert], [role=status], [role=tooltip]"));
  const dialogs = queryAll(DIALOG_SELECTOR).filter((dialog) => isOnTop(dialog));
  const named = queryAll(BANNER_SELECTOR).filter((box) => box.querySelector(CONTROL_SELECTOR) && isVisible(box) && isInReach(box));
  const others = [...new Set([...dialogs, ...pinned, ...named])]
    .filter((box) => isBannerSized(box) && !modal.some((layer) => holds(layer, box) || holds(box, layer)));
  const overlays = others.filter((box) => !others.some((outer) => outer !== box && holds(outer, box)))
    .map((box) => ({ parts: [box], kind: dialogs.some((dialog) => holds(box, dialog)) ? "dialog" : "banner", named: named.some((each) => holds(box, each)) }));
  if (modal.length) overlays.unshift({ parts: modal, kind: "modal", named: named.some((each) => modal.some((layer) => holds(layer, each))) });
  return { frames, overlays: overlays.map(({ parts, ...rest }) => ({ ...rest, parts: parts.map((part) => present(part)) })) };
};

/** A banner that was put away is often only faded out, or slid off the screen. @param {Element} box */
function isInReach(box) {
  return !closestDrawn(box, (each) => isUnseen(each, getComputedStyle(each), false));
}

/** An app's own frame is pinned too, and a page about cookies is named after them. @param {Element} box */
function isBannerSized(box) {
  if (box.matches("html, body, main, article, header, nav") || box.querySelector("main, [role=main], nav a")) return box.matches(DIALOG_SELECTOR);
  return textOf(box, BANNER_TEXT_LIMIT).length <= BANNER_TEXT_LIMIT && isInReach(box);
}

/** What lies on top at points all over the viewport. */
function spreadOfHits() {
  const shares = [0.02, 0.07, 0.15, 0.3, 0.5, 0.7, 0.85, 0.93, 0.98];
  return [...new Set(shares.flatMap((x) => shares.map((y) => elementAt(x * innerWidth, y * innerHeight))))];
}
