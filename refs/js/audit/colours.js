// Colours, and their contrast by WCAG 2.

/** Red, green and blue up to 255, each multiplied by the alpha that follows them. @typedef {number[]} Rgba */

/** @type {Rgba} */
export const NO_COLOUR = [0, 0, 0, 0];

/** @type {OffscreenCanvasRenderingContext2D | undefined} */
let swatch;

/** @param {string} computed @returns {Rgba} */
export function parseColour(computed) {
  if (computed === "rgba(0, 0, 0, 0)") return NO_COLOUR;
  const [red, green, blue, alpha = 1] = computed.startsWith("rgb") ? (computed.match(/[\d.]+/g) ?? []).map(Number) : inSrgb(computed);
  return [red * alpha, green * alpha, blue * alpha, alpha];
}

/** Has the browser convert a colour of another space, such as oklch. @param {string} computed */
function inSrgb(computed) {
  swatch ??= /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true }));
  const [, alpha = "1"] = /\/ ([\d.]+)\)$/.exec(computed) ?? [];
  swatch.fillStyle = computed.replace(/ \/ [\d.]+\)$/, ")");
  swatch.fillRect(0, 0, 1, 1);
  return [...swatch.getImageData(0, 0, 1, 1).data.slice(0, 3), Number(alpha)];
}

/** @param {Rgba} front @param {Rgba} back */
export function paintedOver(front, back) {
  return front.map((part, i) => part + back[i] * (1 - front[3]));
}

/** @param {Rgba} colour @param {number} opacity */
export function fadedTo(colour, opacity) {
  return opacity === 1 ? colour : colour.map((part) => part * opacity);
}

/** @param {Rgba} colour an opaque one */
export function hexOf(colour) {
  return `#${colour.slice(0, 3).map((part) => Math.round(part).toString(16).padStart(2, "0")).join("")}`;
}

/** @param {Rgba} colour */
function luminanceOf(colour) {
  const [red, green, blue] = colour.map((part) => Math.round(part) / 255).map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** @param {Rgba} one @param {Rgba} other */
export function contrastRatio(one, other) {
  const [a, b] = [luminanceOf(one) + 0.05, luminanceOf(other) + 0.05];
  return Math.max(a, b) / Math.min(a, b);
}

/** The nearest darker or lighter shade that has enough contrast. @param {Rgba} text @param {Rgba} back @param {number} needed */
export function readableShade(text, back, needed) {
  for (let step = 1; ; step++) {
    const shades = [[0, 0, 0, 1], [255, 255, 255, 1]].map((end) => paintedOver(fadedTo(end, step / 200), text));
    // Black or white has 4.5 on any colour.
    const enough = shades.find((shade) => contrastRatio(shade, back) >= needed);
    if (enough || step === 200) return enough ?? shades[0];
  }
}
