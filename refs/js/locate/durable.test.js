import { cases } from "../testing/cases.js";
import { isFleeting } from "./durable.js";

await cases("isFleeting", isFleeting, [
  ["an hour ago", true], ["vor 5 Minuten", true], ["3分前", true], ["Вчера", true], ["Vor Ort abholen", false], ["Order 125", false],
]);
