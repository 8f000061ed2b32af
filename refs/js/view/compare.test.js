import { cases, change, render } from "../testing/cases.js";
import { compareLines } from "./compare.js";
import { layOutLines } from "./layout.js";

const wordsOf = (line) => line.parts.map((part) => part.control?.name ?? part).join(" ");
const lines = () => layOutLines([document.documentElement], false);

await cases("layOutLines", (html) => (render(html), lines().map(wordsOf)), [
  ["<h1>Cart</h1><table><tr><td>Mug<td><td>$12<td><button>Remove</button></table>", ["Cart", "Mug | | $12 Remove"]],
  ["<label><input type=checkbox hidden> Gift wrap</label>", ["Gift wrap"]],
  ['<p inert>a</p><p style="position:absolute; left:-9999px">b</p><p style=opacity:0>c <button>d</button>', ["d"]],
]);

function changesOf(html, script) {
  render(html);
  const before = lines().map((line) => Object.assign(line, { shown: 1 }));
  change(script);
  const { marks, gone } = compareLines(before, lines(), false);
  return [...[...marks].map(([line, mark]) => `${mark} ${wordsOf(line)}`), ...gone.map((line) => `- ${wordsOf(line)}`)];
}

await cases("compareLines", changesOf, [
  ["<p>a<p id=it>b", "", []],
  ["<p>a<p id=it>b", "it.textContent = 'c'", ["~ c"]],
  ["<p>a<p id=it>b", "it.remove()", ["- b"]],
  ["<p>a<p id=it>b", "it.insertAdjacentHTML('afterend', '<p>c')", ["+ c"]],
  ["<p>a<p id=it>b", "document.body.prepend(it)", ["~ b", "~ a"]],
  ["<p><button>a</button> <button id=it>b</button>", "it.remove()", ["- b"]],
]);
