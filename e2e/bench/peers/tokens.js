// Prints how many o200k_base tokens stdin holds.
import { readFileSync } from "node:fs";
import process from "node:process";
import { encode } from "gpt-tokenizer/encoding/o200k_base";

process.stdout.write(String(encode(readFileSync(0, "utf8")).length));
