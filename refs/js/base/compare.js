// The one answer to whether two texts are the same to a person. internal/phrase has the same for Go.

import { squeeze } from "./strings.js";

// Full-width letters, ligatures and the like. The rest of NFKC would make 10² into 102.
const PRESENTATION_FORMS = /[\u2026\ufb00-\ufdff\ufe70-\uffef]+/g;
// With the stroke that stretches Arabic words.
const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\u0640]/gu;

/** Text in one spelling of its marks, quotes, dashes and digits, in its own letter case. @param {string | null | undefined} text */
export function normalize(text) {
  const squeezed = squeeze(text);
  if (!/[^ -~]/.test(squeezed)) return squeezed;
  return squeeze(squeezed.replace(INVISIBLE, "").replace(PRESENTATION_FORMS, (forms) => forms.normalize("NFKC")).normalize("NFC")
    .replace(/[‘’‚‛ʼ′´]/g, "'").replace(/[“”„‟″]/g, '"').replace(/[‐-―−]/g, "-").replace(/(?!\d)\p{Nd}/gu, asciiDigit));
}

/** Each script's digits stand in a row, from zero. @param {string} digit */
function asciiDigit(digit) {
  const code = digit.codePointAt(0) ?? 0;
  let below = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(code - below - 1))) below++;
  return String(below % 10);
}

/** As normalize, and in one letter case. @param {string | null | undefined} text */
export function fold(text) {
  const normal = normalize(text);
  // Going through upper case makes ß into ss, and the Turkish ı into i.
  return /[^ -~]/.test(normal) ? normal.toUpperCase().toLowerCase().replaceAll("ς", "σ").replaceAll("i\u0307", "i") : normal.toLowerCase();
}

/** @param {string} text @param {string} part */
export function includesText(text, part) {
  return fold(text).includes(fold(part));
}

/** Marked text is found with its marks or without, and a heading that is drawn letter by letter as its words.
 * @param {string} text @param {string} phrase */
export function includesPhrase(text, phrase) {
  // Digits stay apart: 10^3 is not 103.
  const plain = text.replace(/~~|(?<!\d)\^/g, "");
  const spelt = [...fold(phrase).replaceAll(" ", "")].join(" ");
  return includesText(text, phrase) || includesText(plain, phrase) || (/^\p{L}{3}/u.test(phrase) && includesText(text, spelt));
}

/** @param {string} one @param {string} other */
export function sameButForDigits(one, other) {
  return one === other || withoutNumbers(one) === withoutNumbers(other);
}

/** @param {string} text */
export function withoutNumbers(text) {
  return text.replace(/\p{Nd}[\p{Nd}.,:]*/gu, "0");
}
