import "../search/index.js";
import { cases, render } from "../testing/cases.js";
import { locate } from "./locate.js";

function found(html, ...steps) {
  render(html);
  return locate({ steps }).map((element) => element.getAttribute("id") ?? element.localName).join();
}

await cases("locate", found, [
  ["<p id=a>Save</p><p id=b>Save all</p>", { engine: "text", value: "save" }, "a"],
  ["<p id=a>Unsaved</p>", { engine: "text", value: "save" }, "a"],
  ["<p id=a>Unsaved</p>", { engine: "text", value: "save", exact: true }, ""],
  ["<button id=a><b>S’ins&shy;crire</b></button>", { engine: "text", value: "S'inscrire" }, "a"],
  ["<p id=a><ruby>漢<rt>かん</rt></ruby>字</p>", { engine: "text", value: "漢字" }, "a"],
  ["<label>E-mail: * <input id=a></label>", { engine: "label", value: "e-mail" }, "a"],
  ["<button id=a>Go</button><a id=b href=/>Go</a>", { engine: "role", role: "link", named: true, value: "Go" }, "b"],
  ["<div><template shadowrootmode=open><i id=a data-testid=x></i></template></div>", { engine: "testid", value: "x" }, "a"],
  ["<p><i id=a></i></p><i id=b></i>", { engine: "xpath", value: "//p" }, { engine: "xpath", value: "//i" }, "a"],
  ["", { engine: "xpath", value: "//[" }, "fails: bad_target"],
]);
