// The table is shared with Go, so that the two cannot drift apart.

import { cases } from "../testing/cases.js";
import { COMMAND_WORDS } from "./lexicon.js";
import { hasPhrase, isPhrase } from "./phrases.js";

const phrases = await (await fetch("/internal/phrase/testdata/phrases.json")).json();
const relations = Object.entries({ is: isPhrase, has: hasPhrase });
// Only Go asks how a text starts.
const rows = phrases.map(([text, phrase, relation]) => [text, phrase, relation === "starts" ? "has" : relation]);
await cases("phrases", (text, phrase) => relations.find(([, holds]) => holds(text, phrase))?.[0] ?? "", rows);

await cases("lexicon", (text) => hasPhrase(text, COMMAND_WORDS), [["Vertrag kündigen", true], ["注文を確定する", true], ["Weiter", false]]);
