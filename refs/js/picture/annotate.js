// Draws patches, masks and refs on a copy of a picture, in a canvas that never joins the page.

import { defineOp } from "../base/ops.js";

/** @typedef {{x: number, y: number, width: number, height: number}} Area */

const TAG_HEIGHT = 14;
const TAG_COLOURS = ["#c2185b", "#1565c0", "#2e7d32", "#6a1b9a", "#bf360c"];

defineOp("picture.annotate", async ({ png, patches, tags: marks, masks, maskColour, format, quality }) => {
  const image = await decodedImage(png);
  const canvas = /** @type {HTMLCanvasElement} */ (document.createElementNS("http://www.w3.org/1999/xhtml", "canvas"));
  [canvas.width, canvas.height] = [image.width, image.height];
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
  pen.drawImage(image, 0, 0);
  for (const { png: piece, box } of patches) pen.drawImage(await decodedImage(piece), box.x, box.y, box.width, box.height);
  pen.fillStyle = maskColour;
  for (const { x, y, width, height } of masks) pen.fillRect(x, y, width, height);
  pen.font = "bold 11px sans-serif";
  pen.textBaseline = "middle";
  const pixels = pen.getImageData(0, 0, image.width, image.height);
  const boxes = marks.map(({ box }) => box);
  /** @type {Area[]} */
  const tags = [];
  for (const { text, box } of marks) tags.push(freeSpot(box, Math.ceil(pen.measureText(text).width) + 4, pixels, boxes, tags));
  // Outlines first, so that none crosses a tag.
  boxes.forEach(({ x, y, width, height }, i) => {
    pen.strokeStyle = TAG_COLOURS[i % TAG_COLOURS.length];
    pen.strokeRect(Math.round(x) - 0.5, Math.round(y) - 0.5, Math.round(width) + 1, Math.round(height) + 1);
  });
  tags.forEach(({ x, y, width, height }, i) => {
    pen.fillStyle = TAG_COLOURS[i % TAG_COLOURS.length];
    pen.fillRect(x, y, width, height);
    pen.fillStyle = "#fff";
    pen.fillText(marks[i].text, x + 2, y + height / 2 + 1);
  });
  return canvas.toDataURL(`image/${format}`, quality / 100).split(",")[1];
});

/** @param {string} base64 */
function decodedImage(base64) {
  return createImageBitmap(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]));
}

/**
 * The place for a box's tag, touching the box, where it hides the least.
 * @param {Area} box @param {number} width @param {ImageData} pixels @param {Area[]} boxes @param {Area[]} tags
 */
function freeSpot(box, width, pixels, boxes, tags) {
  const height = TAG_HEIGHT;
  const [left, right, above, below] = [box.x - width - 1, box.x + box.width + 1, box.y - height - 1, box.y + box.height + 1];
  const [flushRight, middle] = [box.x + box.width - width, box.y + (box.height - height) / 2];
  const spots = [[box.x, above], [left, middle], [right, middle], [box.x, below], [flushRight, above], [flushRight, below], [flushRight, middle], [box.x, box.y]]
    .map(([x, y]) => ({ x: Math.round(Math.min(Math.max(x, 0), pixels.width - width)), y: Math.round(Math.min(Math.max(y, 0), pixels.height - height)), width, height }));
  /** @param {Area} spot @param {Area[]} areas */
  const shared = (spot, areas) => areas.reduce((sum, area) => sum + overlap(spot, area), 0);
  // A tag inside another control would seem to be that one's.
  const costs = spots.map((spot) => 4 * inkIn(spot, pixels) + 8 * shared(spot, tags) + shared(spot, boxes) / 2 - overlap(spot, box) / 4);
  return spots[costs.indexOf(Math.min(...costs))];
}

/** @param {Area} one @param {Area} other */
function overlap(one, other) {
  const width = Math.min(one.x + one.width, other.x + other.width) - Math.max(one.x, other.x);
  return width > 0 ? width * Math.max(Math.min(one.y + one.height, other.y + other.height) - Math.max(one.y, other.y), 0) : 0;
}

/** Counts the pixels that differ sharply from their neighbour, as those of text and icons do. @param {Area} area @param {ImageData} pixels */
function inkIn(area, { data, width }) {
  let ink = 0;
  for (let y = area.y; y < area.y + area.height; y++) {
    for (let at = 4 * (y * width + area.x) + 1, end = at + 4 * (area.width - 1); at < end; at += 4) {
      if (Math.abs(data[at] - data[at + 4]) > 32) ink++;
    }
  }
  return ink;
}
