// Finds the lexicon's phrases in a text. internal/phrase has the same for Go.

import { fold } from "./compare.js";

/** A folded text's words, each followed by a space. In a script that has no spaces, each character counts as a word.
 * @param {string | null | undefined} text @param {string} [kept] characters to take for letters */
function wordsOf(text, kept = "") {
  const plain = fold(text).normalize("NFD").replace(/(?<=[\u0370-\u06ff])\p{M}+|'/gu, "").replace(/\u0326/g, "\u0327")
    .replace(/[یى]/g, "ي").replace(/ک/g, "ك").normalize();
  const alone = "\\p{sc=Han}\\p{sc=Hira}\\p{sc=Kana}\\p{sc=Hang}\\p{sc=Thai}ー";
  const word = new RegExp(`[${alone}]\\p{M}*|(?:(?![${alone}])[\\p{L}\\p{M}\\d${kept}])+`, "gu");
  return (plain.match(word) ?? []).map((each) => `${each} `).join("");
}

/** @type {Map<string, RegExp>} */
const patterns = new Map();

/** @param {string | null | undefined} text @param {string} phrases @param {string} before @param {string} after */
function matchesPhrase(text, phrases, before, after) {
  const key = before + after + phrases;
  const source = () => phrases.split("|").map((each) => wordsOf(each.replaceAll("...", "_"), "*_")).join("|").replaceAll("*", "\\S*").replaceAll("_ ", "(?:\\S+ ){0,6}");
  const pattern = patterns.get(key) ?? new RegExp(`${before}(?:${source()})${after}`);
  patterns.set(key, pattern);
  return pattern.test(wordsOf(text));
}

/** Whether the whole text is one of an intent's phrases. @param {string | null | undefined} text @param {string} phrases from lexicon.js */
export function isPhrase(text, phrases) {
  return matchesPhrase(text, phrases, "^", "$");
}

/** @param {string | null | undefined} text @param {string} phrases */
export function startsWithPhrase(text, phrases) {
  return matchesPhrase(text, phrases, "^", "");
}

/** @param {string | null | undefined} text @param {string} phrases */
export function hasPhrase(text, phrases) {
  return matchesPhrase(text, phrases, "(?:^| )", "");
}
