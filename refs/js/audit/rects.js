// Geometry of upright rectangles, and an index to find those that meet.

/** @typedef {{left: number, top: number, right: number, bottom: number}} Edges */

/** @type {Edges} */
export const EVERYWHERE = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };

/** @param {Edges} one @param {Edges} other @returns {Edges | null} */
export function intersectionOf(one, other) {
  const [left, right] = [Math.max(one.left, other.left), Math.min(one.right, other.right)];
  const [top, bottom] = [Math.max(one.top, other.top), Math.min(one.bottom, other.bottom)];
  return left < right && top < bottom ? { left, top, right, bottom } : null;
}

/** @param {Edges} outer @param {Edges} inner */
export function encloses(outer, inner) {
  return outer.left <= inner.left && outer.right >= inner.right && outer.top <= inner.top && outer.bottom >= inner.bottom;
}

/** Where a rectangle is once it has been scrolled into a frame. @param {Edges} rect @param {Edges} frame @returns {Edges} */
export function scrolledInto(rect, frame) {
  const left = Math.max(frame.left, Math.min(rect.left, frame.right - (rect.right - rect.left)));
  const top = Math.max(frame.top, Math.min(rect.top, frame.bottom - (rect.bottom - rect.top)));
  return { left, top, right: Math.min(frame.right, left + rect.right - rect.left), bottom: Math.min(frame.bottom, top + rect.bottom - rect.top) };
}

const BAND_HEIGHT = 64;
const MOST_BANDS = 100;

/** Keeps things by the horizontal bands that they lie in. @template {{rect: Edges}} T */
export class RectIndex {
  /** @type {Map<number, T[]>} */
  #bands = new Map();
  /** @type {T[]} */
  #tall = [];

  /** @param {T} item */
  add(item) {
    const [first, last] = bandsOf(item.rect);
    if (last - first > MOST_BANDS) this.#tall.push(item);
    else for (let band = first; band <= last; band++) this.#bands.get(band)?.push(item) ?? this.#bands.set(band, [item]);
  }

  /** @param {Edges} rect one that is not tall */
  meeting(rect) {
    /** @type {Set<T>} */
    const found = new Set();
    const [first, last] = bandsOf(rect);
    for (let band = first - 1; band <= Math.min(last, first + MOST_BANDS); band++) {
      for (const item of band < first ? this.#tall : (this.#bands.get(band) ?? [])) if (intersectionOf(item.rect, rect)) found.add(item);
    }
    return [...found];
  }
}

/** @param {Edges} rect */
function bandsOf({ top, bottom }) {
  return [Math.floor(top / BAND_HEIGHT), Math.floor(bottom / BAND_HEIGHT)];
}
