// Runs the checks of one document, and says what they could not see.

import { defineOp } from "../base/ops.js";
import { clip, hasWords } from "../base/strings.js";
import { revealClosedRoots } from "../dom/closed-roots.js";
import { visibleFrames } from "../dom/frames.js";
import { frameIdOf } from "../dom/inspection.js";
import { CONTROL_SELECTOR } from "../dom/roles.js";
import { seenText } from "../dom/seen-text.js";
import { modalLayers } from "../model/modal.js";
import { withRef } from "../model/refs.js";
import { canvasColour } from "./canvas.js";
import { checkImages, checkNames } from "./content.js";
import { backdropOf, checkContrast } from "./contrast.js";
import { culpritOf } from "./culprit.js";
import { checkOverflow } from "./overflow.js";
import { checkOverlap } from "./overlap.js";
import { Scene } from "./scene.js";
/** @import { Backdrop } from "./canvas.js" */

/**
 * @typedef {object} PageFault
 * @property {string} kind
 * @property {Element} element
 * @property {string} [text] the part of its text that is meant
 * @property {string} [detail]
 * @property {Element} [other] what the detail ends with
 * @property {Element[]} [alike] further elements that the same change mends
 * @property {string} [url]
 * @property {string} [value] what the fix depends on
 * @property {number} [weight] greater for worse ones of a kind
 */

const ALIKE_LISTED = 20;
/** Whether a command has had the browser forget this document's messages. */
let consoleCleared = false;

defineOp("audit.noteCleared", () => {
  consoleCleared = true;
});

defineOp("audit.check", async ({ kinds, limit, backdrop }) => {
  revealClosedRoots();
  const owners = visibleFrames();
  const frames = owners.map(frameIdOf);
  const found = await findFaults(new Set(kinds), backdrop);
  const byKind = Map.groupBy(found.faults.filter(({ kind }) => kinds.includes(kind)), ({ kind }) => kind);
  const listed = [...byKind.values()].flatMap((faults) => faults.sort((a, b) => (b.weight ?? 0) - (a.weight ?? 0)).slice(0, limit));
  return {
    frames, backdrops: Object.fromEntries(owners.flatMap((owner, i) => (found.backdrops.has(owner) ? [[frames[i], found.backdrops.get(owner)]] : []))), consoleCleared, parsing: document.readyState === "loading", isHtml: /html/.test(document.contentType),
    counts: Object.fromEntries([...byKind].map(([kind, faults]) => [kind, faults.length])),
    faults: listed.map(({ kind, element, text, detail, other, alike = [], url, value }) => ({
      kind, detail, value, url: url && clip(url, 4000), element: culpritOf(element, text), other: other && culpritOf(other),
      count: 1 + alike.length, alike: alike.slice(0, Math.min(limit, ALIKE_LISTED)).map((each) => withRef(each).ref),
    })),
    unknown: Object.entries(found.unknown).filter(([, elements]) => elements.length)
      .map(([what, elements]) => ({ what, count: elements.length, first: culpritOf(elements[0]) })),
  };
});

/**
 * @param {Set<string>} kinds @param {Backdrop | null} [backdrop]
 * @returns {Promise<{faults: PageFault[], unknown: Record<string, Element[]>, backdrops: Map<Element, Backdrop>}>}
 */
export async function findFaults(kinds, backdrop) {
  if (!kinds.size || !document.documentElement || !/html/.test(document.contentType)) return { faults: [], unknown: {}, backdrops: new Map() };
  const scene = new Scene(canvasColour(backdrop));
  const backdrops = new Map(scene.elements.filter(({ layer }) => layer.element.localName === "iframe").map(({ layer }) => [layer.element, backdropOf(layer, scene)]));
  const contrast = kinds.has("low_contrast") ? checkContrast(scene) : undefined;
  // An empty box over the whole page is no dialog, but what covers the page.
  const modal = kinds.has("overlap") ? modalLayers() : [];
  const dialog = modal.some((layer) => hasWords(seenText(layer)) || layer.querySelector(`${CONTROL_SELECTOR}, img, iframe`)) ? modal : [];
  const faults = [
    kinds.has("unnamed_control") || kinds.has("missing_alt") ? checkNames(scene) : [],
    kinds.has("overflow") ? checkOverflow(scene) : [],
    kinds.has("overlap") ? checkOverlap(scene, dialog) : [],
    contrast?.faults ?? [],
  ].flat();
  const images = kinds.has("broken_image") ? await checkImages(scene) : undefined;
  return {
    backdrops, faults: [...faults, ...(images?.faults ?? [])],
    unknown: { contrast: contrast?.unknown ?? [], images: images?.loading ?? [], dialog: dialog.slice(0, 1), terminal: scene.terminals },
  };
}
