// Finds controls and images that have no name, and images that did not load.

import { squeeze } from "../base/strings.js";
import { isLabelable, tiedLabels } from "../dom/labels.js";
import { nameOf } from "../dom/names.js";
import { CONTROL_SELECTOR, FIELD_ROLES, isControl, isEditingHost, roleOf } from "../dom/roles.js";
import { isStyledInput } from "../dom/surface.js";
import { textOf } from "../dom/text.js";
import { closestDrawn, pointedTo } from "../dom/tree.js";
/** @import { PageFault } from "./check.js" */
/** @import { Scene } from "./scene.js" */

/** @param {Scene} scene @returns {PageFault[]} */
export function checkNames(scene) {
  return scene.elements.flatMap(({ layer: { element } }) => {
    const isImage = element.localName === "img" || element.matches("input[type=image], [role~=img], [role~=image]");
    if (!isImage && !element.matches(CONTROL_SELECTOR)) return [];
    const role = roleOf(element);
    if (isImage ? !role || element.getAttribute("alt") === "" && role === "img" : !isControl(element, role) || isBareEditor(element)) return [];
    const isNamed = element.localName === "input" && isImage ? hasStatedText(element) : (nameOf(element, role) && !showsOnlyDecoration(element)) || (!isImage && tiedLabels(element).some(hasStatedText));
    if (isNamed || closestDrawn(element, (each) => each.matches("[aria-hidden=true i], [inert]"))) return [];
    const source = element instanceof HTMLImageElement ? element.currentSrc : element.getAttribute("href");
    return { kind: isImage ? "missing_alt" : "unnamed_control", element, text: role === "combobox" && !isLabelable(element) ? `~${textOf(element, 30)}` : "", url: source ?? undefined, value: FIELD_ROLES.has(role) || isStyledInput(element) ? "field" : element.localName };
  });
}

/** It has no role in the browser, so none that asks for a name. @param {Element} element */
function isBareEditor(element) {
  return isEditingHost(element) && !element.hasAttribute("role");
}

/** A view names a link by the tooltip of its decorative image, and the browser does not. @param {Element} element */
function showsOnlyDecoration(element) {
  return element.localName === "a" && element.childElementCount === 1 && element.querySelector(':scope > img[alt=""]:not([aria-label], [aria-labelledby])') && !squeeze(element.textContent) && !hasStatedText(element);
}

/** @param {Element} element */
function hasStatedText(element) {
  return ["alt", "title", "aria-label"].some((name) => element.getAttribute(name)?.trim()) || pointedTo(element, "aria-labelledby").length > 0;
}

/** @param {Scene} scene @returns {Promise<{faults: PageFault[], loading: Element[]}>} */
export async function checkImages(scene) {
  const images = scene.elements.map(({ layer }) => layer.element).filter((element) => element instanceof HTMLImageElement);
  const suspects = images.filter((image) => image.complete && !image.naturalWidth && image.currentSrc);
  // A drawing may have no size of its own.
  const broken = await Promise.all(suspects.map((image) => Promise.race([image.decode().then(() => false, () => true), new Promise((done) => setTimeout(done, 1000, false))])));
  return {
    faults: suspects.filter((image, i) => broken[i] && image.complete).map((element) => ({ kind: "broken_image", element, url: element.currentSrc })),
    loading: images.filter((image) => !image.complete),
  };
}
