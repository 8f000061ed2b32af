// Small helpers for text.

/** Trims, and makes each run of white space one space. @param {string | null | undefined} text */
export function squeeze(text) {
  // Leaving lone spaces alone spares most texts a copy.
  return text ? text.replace(/[\s\u200b]{2,}|[^\S ]|\u200b/g, " ").trim() : "";
}

/** Shortens text without splitting a character. @param {string} text @param {number} limit */
export function clip(text, limit) {
  if (text.length <= limit) return text;
  const cut = text.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, "");
  return `${cut.trimEnd()}…`;
}

/** Whether text says anything: icon fonts and bare punctuation do not. @param {string} text */
export function hasWords(text) {
  return /[\p{L}\p{N}]/u.test(text);
}

/** Drops the private-use characters that icon fonts draw. @param {string} text */
export function withoutGlyphs(text) {
  return text.replace(/\p{Co}/gu, "");
}

/** Text without the icons among its words. An icon alone is all that tells its control from another. @param {string} text */
export function wording(text) {
  return squeeze(hasWords(text) ? withoutGlyphs(text) : text);
}

/** @template T @param {T[]} candidates @param {(candidate: T) => string} read */
export function firstOf(candidates, read) {
  for (const candidate of candidates) {
    const text = read(candidate);
    if (text) return text;
  }
  return "";
}
