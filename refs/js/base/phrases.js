// Finds the lexicon's phrases in a text. internal/phrase has the same for Go.

import { fold } from "./compare.js";

const ALONE = "\\p{sc=Han}\\p{sc=Hira}\\p{sc=Kana}\\p{sc=Hang}\\p{sc=Thai}ー";
// Unicode's classes are slow to compile, and most texts need none.
const NOT_ASCII = /[^ -~ßı]/;
/** @type {RegExp | undefined} */
let anyWord;

/** A folded text's words, each followed by a space. In a script that has no spaces, each character counts as a word. @param {string} text */
export function wordsOf(text) {
  const plain = fold(text).replaceAll("'", "");
  const words = NOT_ASCII.test(plain)
    ? plain.normalize("NFD").replace(/(?<=[\u0370-\u06ff])\p{M}+/gu, "").replace(/\u0326/g, "\u0327").replace(/[یى]/g, "ي").replace(/ک/g, "ك")
      .normalize().match(anyWord ??= new RegExp(`[${ALONE}]\\p{M}*|(?:(?![${ALONE}])[\\p{L}\\p{M}\\d*_])+`, "gu"))
    : plain.match(/[\w*]+/g);
  return words ? `${words.join(" ")} ` : "";
}

/** By the kind of search, and then by their phrases. @type {Record<string, Map<string, RegExp>>} */
const patterns = {};

/** @param {string | null | undefined} text @param {string} phrases @param {string} before @param {string} after */
function matchesPhrase(text, phrases, before, after) {
  const words = wordsOf((text ?? "").replace(/[*_]/g, " "));
  const ascii = !NOT_ASCII.test(words);
  const known = (patterns[before + after + ascii] ??= new Map());
  if (!known.has(phrases)) {
    const possible = phrases.replaceAll("...", "_").split("|").filter((phrase) => !ascii || !NOT_ASCII.test(phrase));
    const source = possible.map(wordsOf).join("|").replaceAll("*", "\\S*").replaceAll("_ ", "(?:\\S+ ){0,6}");
    known.set(phrases, new RegExp(`${before}(?:${source || "(?!)"})${after}`));
  }
  return Boolean(known.get(phrases)?.test(words));
}

/** Whether the whole text is one of an intent's phrases. @param {string | null | undefined} text @param {string} phrases from lexicon.js */
export function isPhrase(text, phrases) {
  return matchesPhrase(text, phrases, "^", "$");
}

/** @param {string | null | undefined} text @param {string} phrases */
export function hasPhrase(text, phrases) {
  return matchesPhrase(text, phrases, "(?:^| )", "");
}

/** @param {string | null | undefined} text @param {string} phrases */
export function endsWithPhrase(text, phrases) {
  return matchesPhrase(text, phrases, "(?:^| )", "$");
}
