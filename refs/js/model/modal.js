// Finds what lies on top while the rest of the page cannot be used.

import { hasWords } from "../base/strings.js";
import { hitAtCentre, inViewport, styleOf } from "../dom/boxes.js";
import { isRendered } from "../dom/presence.js";
import { allOfTag, queryAll, queryTelling } from "../dom/queries.js";
import { CONTROL_SELECTOR } from "../dom/roles.js";
import { seenText } from "../dom/seen-text.js";
import { isShown } from "../dom/surface.js";
import { textOf } from "../dom/text.js";
import { closestDrawn, elementAt, holds, inDocumentOrder, parentOrHost } from "../dom/tree.js";

export const DIALOG_SELECTOR = "dialog[open], [role=dialog], [role=alertdialog], [aria-modal=true]";
const LAYER_SELECTOR = `${DIALOG_SELECTOR}, [role=listbox], [role=menu], [role=alert], [role=status], [role=tooltip], [aria-live], :popover-open`;
const COVERAGE_SAMPLE = 20;

/** The open modal and the popups above it, or nothing if the page itself is usable. @returns {Element[]} */
export function modalLayers() {
  const backdrop = backdropInFront();
  const declared = [...allOfTag("dialog").filter((dialog) => dialog.matches(":modal")), ...queryTelling("[aria-modal=true]")];
  const dialogs = inDocumentOrder(declared).filter((dialog) => isOnTop(dialog));
  const modal = dialogs.at(-1) ?? backdrop;
  if (!modal) return [];

  const candidates = [modal, ...queryAll(LAYER_SELECTOR), ...floatingNear(document.body), ...floatingNear(parentOrHost(modal))];
  const onTop = [...new Set(candidates)].filter((each) => each === modal || (!holds(each, modal) && (isOnTop(each, true) || isToast(each))));
  const layers = onTop.filter((each) => !onTop.some((other) => other !== each && holds(other, each)));
  return modal.matches(":modal") || coversPage(layers, dialogs.length > 0) ? layers : [];
}

/** A message may be drawn over a modal and yet take no pointer, so that nothing hits it. @param {Element} element */
function isToast(element) {
  const floats = element.matches(":popover-open") || (element.matches("[role=alert], [role=status], [aria-live]") && closestDrawn(element, (box) => styleOf(box).position === "fixed"));
  return Boolean(floats) && !element.querySelector("nav, main") && hasWords(seenText(element)) && isShown(element);
}

/** The element in front that is pinned over the whole viewport, if there is one. */
function backdropInFront() {
  const INSET = 24; // clears a scroll bar
  for (const [x, y] of [[INSET, innerHeight - INSET], [innerWidth - INSET, innerHeight / 2], [innerWidth / 2, INSET]]) {
    const backdrop = closestDrawn(elementAt(x, y), (each) => {
      const { width, height } = each.getBoundingClientRect();
      if (width < innerWidth * 0.9 || height < innerHeight * 0.9) return false;
      const { position } = styleOf(each);
      return position === "fixed" || (position === "absolute" && isShade(each));
    });
    if (backdrop) return backdrop;
  }
  return undefined;
}

/** An app that never scrolls need not pin its backdrop, which is then an empty box raised over it. @param {Element} box */
function isShade(box) {
  return box.localName === "div" && Number(styleOf(box).zIndex) > 0 && !box.querySelector(":not(div)") && !textOf(box, 1);
}

/** Positioned children and grandchildren: where pages mount their popups. @param {Element | null} parent */
function floatingNear(parent) {
  const last = [...(parent?.children ?? [])].slice(-COVERAGE_SAMPLE);
  return last.flatMap((child) => [child, ...(child.childElementCount < 4 ? child.children : [])])
    .filter((each) => /fixed|absolute/.test(styleOf(each).position));
}

/** @param {Element} element @param {boolean} [evenIfEmpty] */
export function isOnTop(element, evenIfEmpty = false) {
  const hit = isRendered(element) ? hitAtCentre(element) : null;
  return holds(element, hit) || (!evenIfEmpty && hit !== null && holds(hit, element) && element.matches(":modal"));
}

/**
 * Whether the controls outside the layers are out of reach. Banners often claim to be modal and are not, and an
 * app's own frame or background also fills the viewport.
 * @param {Element[]} layers @param {boolean} declared whether the page calls it a modal
 */
function coversPage(layers, declared) {
  let covered = 0;
  let usable = 0;
  for (const control of queryAll(CONTROL_SELECTOR)) {
    const box = control.getBoundingClientRect();
    if (box.width <= 1 || !inViewport(box) || !isRendered(control) || layers.some((layer) => holds(layer, control))) continue;
    if (holds(control, hitAtCentre(control))) usable++;
    else covered++;
    if (covered + usable >= COVERAGE_SAMPLE) break;
  }
  return covered + usable === 0 ? declared : usable <= covered / 4;
}
