import { cases, render } from "../testing/cases.js";
import { describe } from "./describe.js";
import { looksDisabled } from "./hints.js";

const said = (html) => Object.values(describe(render(html))).flat().filter(Boolean).join("|");

await cases("describe", said, [
  ["<button id=it>Save <img alt=all></button>", "button|Save all"],
  ["<a id=it href=/ aria-label=Home>x</a>", "link|Home"],
  ["<p id=l>Name</p><input id=it aria-labelledby=l value=Ada required>", "textbox|Name|Ada|required"],
  ["<label>Key <input id=it type=password value=x></label>", "textbox|Key|password|filled"],
  ["<p>City</p><input id=it>", "textbox|City"],
  ['<button id=it><i class="fa fa-trash"></i></button>', "button|trash"],
  ["<select id=it aria-label=Size><option>S<option selected>L</select>", "combobox|Size|L|S|L"],
  ["<div id=it role=checkbox aria-checked=mixed>All</div>", "checkbox|All|mixed"],
  ["<input id=it placeholder=Search>", "textbox|Search"],
  ["<input id=it placeholder=ann@shop.test>", "textbox|ann@shop.test|ann@shop.test"],
  ["<meter id=it aria-label=Disk value=0.5></meter>", "meter|Disk|0.5"],
  ["<table><tr><th aria-sort=ascending><button id=it>Name</button></table>", "button|Name|ascending"],
  ["<button id=it role=none>Go</button>", "button|Go"],
]);

await cases("looksDisabled", (html) => looksDisabled(render(html)), [
  ['<a id=it class="page-link disabled">a</a>', true],
  ['<a id=it class="disabled:opacity-50">a</a>', false],
  ["<fieldset disabled><button id=it>a</button></fieldset>", true],
]);
