// The bundle for the searches that most targets do not need.

import "../core.js";
import { extensions } from "../base/ops.js";
import { queryAll } from "../dom/queries.js";
import { inScopes, wordSearchOf } from "../locate/locate.js";
import { bestWorded, controlCalled } from "../locate/words.js";
import { byCSS } from "./css.js";
import { linesAbout } from "./lines.js";
import { hasStates, isSmallestWith, testOf } from "./words.js";
import { byXPath } from "./xpath.js";

extensions.search = {
  linesAbout,
  search(step, scopes) {
    const { engine, value = "", pattern, states } = step;
    if (engine === "css") return byCSS(step, scopes);
    if (engine === "xpath") return (scopes ?? [document]).flatMap((scope) => byXPath(value, scope));
    const test = pattern && testOf(step);
    if (engine === "text" && test) return inScopes(queryAll("*"), scopes, true).filter((each) => isSmallestWith(each, test)).map(controlCalled);
    const { candidates, readTexts } = wordSearchOf(step);
    const found = inScopes(candidates(), scopes).filter((each) => !states || hasStates(each, states));
    return test ? found.filter((each) => readTexts(each).some(test)) : step.named ? bestWorded(found, readTexts, step) : found;
  },
};
