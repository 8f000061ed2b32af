// Prints how many o200k_base tokens stdin holds.
import process from "node:process";
import { text } from "node:stream/consumers";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";

process.stdout.write(String(countTokens(await text(process.stdin), { disallowedSpecial: new Set() })));
