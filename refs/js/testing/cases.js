// What the modules' tests are written with. refs/script/modules_test.go runs them all in one tab.

import { noticeChanges } from "../dom/changes.js";
import { survey } from "../dom/survey.js";

// The bundler defines it. Modules that run as they are need no aliases.
globalThis.ALIASED_MEMBERS = "";

export const failures = [];
export const counts = { cases: 0 };

/** Each row is the arguments of run, and then what it must give. */
export async function cases(name, run, rows) {
  for (const row of rows) {
    const [args, wanted] = [row.slice(0, -1), JSON.stringify(row.at(-1))];
    let got;
    try {
      got = JSON.stringify(await run(...args));
    } catch (thrown) {
      got = thrown.code ? JSON.stringify(`fails: ${thrown.code}`) : `${thrown.stack ?? JSON.stringify(thrown)}`;
    }
    counts.cases++;
    if (got !== wanted) failures.push(`${name}(${args.map((arg) => JSON.stringify(arg) ?? arg).join(", ")})\n\tgave ${got}\n\twant ${wanted}`);
  }
}

/** Makes some markup the page, and returns its #it, or else the body. */
export function render(html) {
  document.body.setHTMLUnsafe(html);
  scrollTo(0, 0);
  noticeChanges();
  survey();
  return document.getElementById("it") ?? document.body;
}

/** Changes the page as its own script would. */
export function change(script) {
  new Function(script)();
  noticeChanges();
}
