import { cases, render } from "../testing/cases.js";
import { seenText, shownText } from "./seen-text.js";
import { textOf } from "./text.js";
import { hasRun } from "./walk.js";

await cases("textOf", (html) => textOf(render(html)), [
  ["<p>a<b>b</b></p><p>c<br>d", "ab c d"],
  ["a<span hidden>b</span><script>c</script><textarea>d</textarea>", "a"],
  ["<div id=it hidden>a <span hidden>b</span></div>", "a b"],
  ["<input type=submit value=Go>", "Go"],
  ["<p id=it><template shadowrootmode=open>a <slot></slot> c</template>b</p>", "a b c"],
  ["<details><summary>a</summary>b</details>", "a"],
  ["<ruby>漢<rt>かん</rt></ruby>字", "漢字"],
  ['<div style="display:flex; flex-direction:column-reverse"><p>b<p>a</div>', "a b"],
  ["<div style=display:grid><p style=order:2>b<p style=order:1>a</div>", "a b"],
  [[60, 0, 30].map((top) => `<p style="position:absolute; top:${top}px">${top}</p>`).join(""), "0 30 60"],
]);

await cases("seenText", (html) => seenText(render(html)), [
  ["$19<sup>99</sup>", "$19^99"],
  ["<s>$20</s> $15", "~~$20~~ $15"],
  ["a <span style=opacity:0>b</span> <span style=font-size:0>c</span>", "a"],
  ['a<span style="position:absolute; clip:rect(0 0 0 0)">b</span>', "a"],
  ['<div style="height:0; overflow:hidden">a<p style="position:fixed; top:0">b</div>', "b"],
  ["<input value=a> <input type=password value=b> <span style=-webkit-text-security:disc>c</span>", "a"],
]);

await cases("shownText", (html) => shownText(render(html)), [
  ['<input value=a> <span style="position:absolute; clip:rect(0 0 0 0)">b</span>', "b"],
  ["<select><option>a<option selected>b</select>", "b"],
  ["<select size=2><option>a<option selected>b</select>", "a b"],
]);

await cases("hasRun", (html, text) => hasRun(render(html), text), [
  ["<p>Invoice <!---->12", "Invoice 12", true],
  ["<p>Invoice 12", "Invoice 1", false],
  ["<p>O’Hara", "O'Hara", true],
]);
