import { cases, render } from "../testing/cases.js";
import { fieldFor } from "./find.js";
import { heldText } from "./value.js";

await cases("heldText", (html) => heldText(render(html)), [
  ["<div id=it contenteditable><p>a</p><p><br></p><p>b <b>c</b></p></div>", "a\n\nb c"],
  ["<div id=it contenteditable style=white-space:pre-wrap>a\n  b</div>", "a\n  b"],
  ['<div id=it contenteditable><p><span contenteditable=false style=pointer-events:none>Write here</span><br></p></div>', ""],
  ["<div id=it role=checkbox aria-checked=mixed></div>", "mixed"],
]);

await cases("fieldFor", (html) => fieldFor(render(html)).localName, [
  ["<label id=it>a <textarea></textarea></label>", "textarea"],
  ["<div id=it><input></div>", "input"],
  ["<div id=it><input><input></div>", "div"],
]);
