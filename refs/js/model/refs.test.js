import "../explain/index.js";
import { resolveRef } from "../locate/locate.js";
import { cases, change, render } from "../testing/cases.js";
import { kindOf } from "./fields.js";
import { withRef } from "./refs.js";
import { rowOf } from "./rows.js";

const list = (...names) => `<ul>${names.map((name, i) => `<li><b>${name}</b> <button ${i ? "" : "id=it"}>Delete</button>`).join("")}</ul>`;

function fateOf(html, script) {
  const element = render(html);
  const { ref } = withRef(element);
  change(script);
  try {
    return resolveRef(ref) === element && "kept";
  } catch (failure) {
    return failure.reason.replace(/^e\d+ .*" /, "");
  }
}

await cases("resolveRef", fateOf, [
  [list("Ada", "Bob"), "it.closest('ul').append(it.parentNode)", "kept"],
  [list("Ada", "Bob"), "it.previousElementSibling.textContent = 'Cy'", "has become something else:"],
  [list("Ada", "Bob"), "document.body.innerHTML += ''", "was replaced by"],
  [list("Ada", "Bob"), "it.parentNode.remove()", "has left the page"],
  ["<button id=it>Cart (1)</button>", "it.textContent = 'Cart (2)'", "kept"],
  ["<button id=it>Save</button>", "it.textContent = 'Delete'", "has become something else:"],
  ["<a id=it href=/a>Edit</a>", "it.href = '/b'", "has become something else:"],
  ["<main><h2 id=who>Ada</h2><button id=it>Delete</button></main>", "who.textContent = 'Bob'", "has become something else:"],
  ["<main><h2 id=who>Inbox (2)</h2><button id=it>Delete</button></main>", "who.textContent = 'Inbox (3)'", "kept"],
  ["<p id=it>Saving</p>", "it.textContent = 'Saved'", "kept"],
]);

await cases("rowOf", (html) => rowOf(render(html))?.key, [
  [list("Ada", "Bob"), "Ada"],
  ["<table><tr><td>7<td>Tea<td><button id=it>x</button><tr><td>7<td>Jam<td><button>x</button></table>", "Tea"],
  ["<p>Alone <button id=it>x</button>", undefined],
]);

await cases("kindOf", (html) => kindOf(render(html)), [
  ["<input id=it>", "text"],
  ["<input id=it type=date>", "preset"],
  ["<div id=it contenteditable></div>", "rich"],
  ["<button id=it aria-pressed=false>B</button>", "toggle"],
  ["<button id=it>B</button>", ""],
]);
