// Diagrams and charts in SVG, where a shape cannot hold its own text and a line has no area.

import { hasWords, squeeze } from "../base/strings.js";
import { styleOf } from "./boxes.js";
import { generatedText } from "./generated.js";
import { isRendered } from "./presence.js";
import { textOf } from "./text.js";

const FIGURE_DEPTH = 3;
const FIGURE_LINES = 10;

/** The one caption in the smallest group around a shape that has any. @param {Element} shape */
function captionOf(shape) {
  let group = shape.parentElement;
  for (let level = 0; group instanceof SVGGElement && level < FIGURE_DEPTH; level++, group = group.parentElement) {
    // A layer of many figures has no caption of its own.
    if (group.childElementCount > 12) break;
    const captions = [...group.querySelectorAll("text")].filter((text) => hasWords(text.textContent ?? "") && isRendered(text));
    if (!captions.length) continue;
    // Nor is a board called after the only figure on it.
    const fits = group.getBoundingClientRect().height <= FIGURE_LINES * captions[0].getBoundingClientRect().height;
    return captions.length === 1 && fits ? captions[0] : undefined;
  }
  return undefined;
}

/** Whether text is painted on a shape. In SVG, what comes later lies on top. @param {Element} text @param {Element} shape */
function isWrittenOn(text, shape) {
  if (!(shape.compareDocumentPosition(text) & Node.DOCUMENT_POSITION_FOLLOWING)) return false;
  const { x, y, width, height } = text.getBoundingClientRect();
  const { left, right, top, bottom } = shape.getBoundingClientRect();
  return x + width / 2 > left && x + width / 2 < right && y + height / 2 > top && y + height / 2 < bottom;
}

/** Whether an element is a caption that lets a press through to the shape it is written on. @param {Element} element @param {Element | null} hit */
export function pressesThrough(element, hit) {
  if (!(element instanceof SVGTextContentElement) || !(hit instanceof SVGGeometryElement)) return false;
  const text = element.closest("text") ?? element;
  return captionOf(hit) === text && isWrittenOn(text, hit);
}

/** A shape is called by the words on it, and a part beside them, such as a port, after them. @param {Element} shape @param {string} guess */
export function withCaption(shape, guess) {
  const caption = shape instanceof SVGElement && captionOf(shape);
  if (!caption) return guess;
  return isWrittenOn(caption, shape) ? textOf(caption) : squeeze(`${textOf(caption)} ${guess}`);
}

/** By each 30 degrees of hue. */
const HUES = "red orange yellow green green green cyan blue blue purple magenta pink".split(" ");

/** What a shape or a swatch looks like, which is all that it says. @param {Element} element */
export function colourAndForm(element) {
  const isShape = element instanceof SVGGeometryElement;
  if (!isShape && (element.hasChildNodes() || element.matches("input, img"))) return "";
  const style = styleOf(element);
  const [red, green, blue, alpha] = /^rgba?\((.*)\)/.exec(isShape ? style.fill : style.backgroundColor)?.[1].split(",").map(Number) ?? [];
  if (blue === undefined || alpha === 0 || style.backgroundImage !== "none" || style.maskImage !== "none" || generatedText(element, "::before")) return "";
  const [most, least] = [Math.max(red, green, blue), Math.min(red, green, blue)];
  const hue = Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue) * 6 / Math.PI;
  const colour = most - least > 40 ? HUES.at(Math.round(hue)) : most < 60 ? "black" : least > 230 ? "white" : "grey";
  return isShape ? `${colour} ${element.localName}` : colour === "grey" || colour === "white" ? "" : `${colour} swatch`;
}
