// The table is shared with Go's comparison, so that the two cannot drift apart.

import { cases } from "../testing/cases.js";
import { fold, includesPhrase, normalize, sameButForDigits } from "./compare.js";

const sameTexts = await (await fetch("/internal/phrase/testdata/same-texts.json")).json();
await cases("fold", (one, other) => fold(one) === fold(other), sameTexts);

await cases("normalize", normalize, [["  L’Été ۱۲ ", "L'Été 12"]]);

await cases("includesPhrase", includesPhrase, [
  ["Was ~~$20~~ now $15", "$20 now", true],
  ["10^3", "103", false],
  ["S A L E", "sale", true],
  ["Unpaid", "paid", true],
]);

await cases("sameButForDigits", sameButForDigits, [["Cart (1)", "Cart (12)", true], ["سلة ١", "سلة ٢", true], ["Cart 1", "Card 1", false]]);
