import { cases, render } from "../testing/cases.js";
import { modelOf, numberOf } from "./model.js";
import { rowTexts } from "./text.js";

function cellsOf(html) {
  const { names, body } = modelOf(render(`<table id=it>${html}</table>`));
  return [names, ...body.map((row) => row.cells.map((cell) => cell.textContent))].map((row) => row.join());
}

await cases("modelOf", cellsOf, [
  ["<tr><th>A ▲<th>B<tr><td>1<td>2", ["A,B", "1,2"]],
  ["<tr><th colspan=2>Title<tr><th>A<th>B<tr><td rowspan=2>1<td>2<tr><td>3", ["A,B", "1,2", "1,3"]],
  ["<tr><th rowspan=2>A<th colspan=2>B<tr><th>x<th>y<tr><td>1<td>2<td>3", ["A,B / x,B / y", "1,2,3"]],
  ["<tr><th>A<th>B<tr hidden><td>0<td>0<tr><td>1<td>2", ["A,B", "1,2"]],
]);

const ROW = "display:flex; height:20px";
const row = (cells, attributes = "") => `<div role=row ${attributes} style="${ROW}">${cells}</div>`;
const cell = (text, attributes = "") => `<div role=gridcell ${attributes} style="width:50px">${text}</div>`;
const head = (text, attributes = "") => `<div role=columnheader ${attributes} style="width:50px">${text}</div>`;
const at = (index) => `aria-colindex=${index}`;

function gridOf(html, attributes = "") {
  const model = modelOf(render(`<div id=it role=grid ${attributes}>${html}</div>`));
  return [model.names.join(), ...model.body.map((each) => `${numberOf(model, each)}:${rowTexts(model, each)}`), model.rowCount];
}

await cases("modelOf a grid", gridOf, [
  // Indexes outrank the markup's order, and join the pieces of a row.
  [row(head("A"), "aria-rowindex=1") + row(cell("y"), "aria-rowindex=3") + row(cell("x"), "aria-rowindex=2"), "aria-rowcount=9", ["A", "1:x", "2:y", 8]],
  [`<div style="display:flex"><div>${row(cell("b", at(2)), "aria-rowindex=1")}</div><div>${row(cell("a", at(1)), "aria-rowindex=1")}</div></div>`, [",", "1:a,b", 0]],
  // Indexes that repeat say nothing.
  [row(cell("x"), "aria-rowindex=1") + row(cell("y"), "aria-rowindex=1"), ["", "0:x", "0:y", 0]],
  // Rows may be counted without the header.
  [row(head("A")) + row(cell("x"), "aria-rowindex=1"), "aria-rowcount=1", ["A", "1:x", 1]],
  // Headers that count from the first one drawn.
  [row(head("E", at(1)) + head("F", at(2))) + row(cell("e", at(5)) + cell("f", at(6))), ["E,F", "0:e,f", 0]],
  // A row of filters is part of the head, and the rows of an editor's list are not the grid's.
  [`<div>${row(head("A"))}${row(cell("<input>"))}</div><div>${row(cell("x"))}</div><div role=listbox><table><tr><td>option</table></div>`, ["A", "0:x", 0]],
  // An arrow that is only ornament, and a picture with a title.
  [row(cell('<i aria-hidden=true style="float:right">▼</i>Open') + cell("<svg role=img width=9 height=9><title>yes</title></svg>")), [",", "0:Open,yes", 0]],
]);
