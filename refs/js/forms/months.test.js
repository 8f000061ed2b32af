import { cases } from "../testing/cases.js";
import { monthIn } from "./months.js";

await cases("monthIn", (text, language) => new Date(monthIn(text, language)?.first ?? 0).toISOString().slice(0, 10), [
  ["März 2031 Mo Di", "de", "2031-03-01"],
  ["abr 2031 lun mar mié", "es", "2031-04-01"],
  ["15 марта 2031 г.", "ru", "2031-03-01"],
  ["Фев 2032 Пн Вт", "ru", "2032-02-01"],
  ["Jui 2031", "fr", "1970-01-01"],
  ["Tháng 11 năm 2031", "vi", "2031-11-01"],
  ["2031年11月 日 月 火", "zh", "2031-11-01"],
  ["2031 十一月", "zh", "2031-11-01"],
  ["2031년 3월", "ko", "2031-03-01"],
  ["令和13年3月", "ja", "2031-03-01"],
  ["มีนาคม 2574", "th", "2031-03-01"],
  ["มีนาคม 2031", "th", "2031-03-01"],
  ["مارس ٢٠٣١", "ar", "2031-03-01"],
  ["فروردین ۱۴۱۰", "fa", "2031-03-21"],
  ["March 2574 BE", "en", "2031-03-01"],
  ["民國120年3月", "zh-TW", "2031-03-01"],
  ["2031/03", "en", "2031-03-01"],
  ["03.2031", "de", "2031-03-01"],
  ["listopad 2031", "pl", "2031-11-01"],
  ["maaliskuu 2031", "en", "2031-03-01"],
  ["Quux 2031", "en", "1970-01-01"],
  ["March", "en", "1970-01-01"],
]);

await cases("monthIn, by the browser's language", (language, text) => {
  Object.defineProperty(navigator, "language", { value: language, configurable: true });
  try {
    return new Date(monthIn(text)?.first ?? 0).toISOString().slice(0, 10);
  } finally {
    delete navigator.language;
  }
}, [
  ["c", "March 2031", "2031-03-01"],
  ["en-US@posix", "March 2031", "2031-03-01"],
]);
